// Package xfiletest writes .x files for tests. It shares no code with the reader.
package xfiletest

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Encodings lists every header's last 12 bytes for version 0303, and one for 0302.
var Encodings = []string{
	"0303txt 0032", "0303txt 0064", "0303bin 0032", "0303bin 0064",
	"0303tzip0032", "0303tzip0064", "0303bzip0032", "0303bzip0064", "0302bin 0032",
}

// Encode makes a file from the text of its body. For a binary encoding the text must be plain: no comments,
// simple names, and a point in every float.
func Encode(body, encoding string) []byte {
	data := []byte("\n" + body)
	if encoding[4] == 'b' {
		data = toBinary(body, strings.HasSuffix(encoding, "64"))
	}
	if strings.Contains(encoding, "zip") {
		data = compress(data)
	}
	return append([]byte("xof "+encoding), data...)
}

var (
	little   = binary.LittleEndian
	tokens   = regexp.MustCompile(`"[^"]*"|<[^>]*>|[{}\[\]]|[^\s{}\[\];,"<]+`)
	keywords = map[string]uint16{
		"{": 10, "}": 11, "[": 14, "]": 15, "...": 18, "template": 31, "DWORD": 41, "FLOAT": 42, "array": 52,
	}
)

func toBinary(body string, doubles bool) (out []byte) {
	var list uint16 // the token of the list being written
	var countAt int
	for _, token := range tokens.FindAllString(body, -1) {
		value, err := strconv.ParseFloat(token, 64)
		if err != nil {
			list, out = 0, appendRecord(out, token)
			continue
		}
		kind := uint16(6)
		if strings.Contains(token, ".") {
			kind = 7
		}
		if kind != list {
			list, countAt = kind, len(out)+2
			out = little.AppendUint32(little.AppendUint16(out, kind), 0)
		}
		little.PutUint32(out[countAt:], little.Uint32(out[countAt:])+1)
		switch {
		case kind == 6:
			out = little.AppendUint32(out, uint32(int64(value)))
		case doubles:
			out = little.AppendUint64(out, math.Float64bits(value))
		default:
			out = little.AppendUint32(out, math.Float32bits(float32(value)))
		}
	}
	return out
}

func appendRecord(out []byte, token string) []byte {
	counted := func(code uint16, text string) []byte {
		return append(little.AppendUint32(little.AppendUint16(out, code), uint32(len(text))), text...)
	}
	switch {
	case keywords[token] != 0:
		return little.AppendUint16(out, keywords[token])
	case token[0] == '"':
		return little.AppendUint16(counted(2, strings.Trim(token, `"`)), 20)
	case token[0] == '<': // any 16 bytes that tell GUIDs apart will do
		return append(little.AppendUint16(out, 5), token[len(token)-17:len(token)-1]...)
	}
	return counted(1, token)
}

func compress(data []byte) []byte {
	out := little.AppendUint32(nil, uint32(16+len(data)))
	var history []byte
	for block := range slices.Chunk(data, 32<<10) {
		stream := bytes.NewBufferString("CK")
		w, _ := flate.NewWriterDict(stream, flate.DefaultCompression, history) // fails only for a bad level
		w.Write(block)
		w.Close()
		out = little.AppendUint16(little.AppendUint16(out, uint16(len(block))), uint16(stream.Len()))
		out, history = append(out, stream.Bytes()...), block
	}
	return out
}
