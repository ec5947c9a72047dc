package xfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
)

const headerSize = 16

// CheckSize refuses a file that is too large, so that a caller need not read it first.
func CheckSize(size int64) error {
	if size > MaxSize {
		return fmt.Errorf("%d bytes is over the limit of %d MiB", size, MaxSize>>20)
	}
	return nil
}

// Parse reads a whole file. Its error starts with name and the place of the fault.
func Parse(name string, data []byte) (*File, error) {
	encoding, lex, err := open(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	p := &parser{lex: lex}
	file := p.file()
	if p.err != nil {
		return nil, fmt.Errorf("%s: %w", name, p.err)
	}
	file.Encoding = encoding
	return file, nil
}

// open checks the header and returns a lexer placed after it.
func open(data []byte) (encoding string, lex lexer, err error) {
	if err := CheckSize(int64(len(data))); err != nil {
		return "", nil, err
	}
	data = withoutByteOrderMark(data)
	start := len(data) - len(bytes.TrimLeft(data, " \t\r\n"))
	header := data[start:min(len(data), start+headerSize)]
	if !bytes.HasPrefix([]byte("xof "), bytes.ToLower(header[:min(len(header), 4)])) {
		return "", nil, errors.New(`header: not a .x file, which starts with "xof "`)
	}
	if len(header) < headerSize {
		return "", nil, fmt.Errorf("header: the file ends after %d of its %d bytes", len(header), headerSize)
	}
	start += headerSize
	encoding = string(header[4:])

	version, format := encoding[:4], strings.ToLower(encoding[4:8])
	if version != "0302" && version != "0303" {
		return "", nil, fmt.Errorf("header: version %q is not 0302 or 0303", version)
	}
	floatSize := map[string]int{"0032": 4, "0064": 8}[encoding[8:]]
	if floatSize == 0 {
		return "", nil, fmt.Errorf("header: float size %q is not 0032 or 0064", encoding[8:])
	}
	note := ""
	if format == "tzip" || format == "bzip" {
		if data, err = decompress(data, start); err != nil {
			return "", nil, err
		}
		start, note = headerSize, " after decompression"
	}
	switch format {
	case "txt ", "tzip":
		return encoding, &textLexer{data: data, pos: start, note: note}, nil
	case "bin ", "bzip":
		return encoding, &binaryLexer{data: data, pos: start, note: note, floatSize: floatSize}, nil
	}
	return "", nil, fmt.Errorf("header: format %q is not txt, bin, tzip or bzip", format)
}

// withoutByteOrderMark undoes what a text editor may have done: a UTF-8 mark, or saving as UTF-16.
func withoutByteOrderMark(data []byte) []byte {
	for mark, order := range map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if text, ok := bytes.CutPrefix(data, []byte(mark)); ok {
			units := make([]uint16, len(text)/2)
			for i := range units {
				units[i] = order.Uint16(text[2*i:])
			}
			return []byte(string(utf16.Decode(units)))
		}
	}
	return bytes.TrimPrefix(data, []byte("\ufeff"))
}
