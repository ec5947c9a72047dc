package xfile

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const headerSize = 16

func checkSize(size int64) error {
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
	if err := checkSize(int64(len(data))); err != nil {
		return "", nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", nil, err
	}
	h, err := readHeader(data)
	if err != nil {
		return "", nil, fmt.Errorf("header: %w", err)
	}
	start, note := h.end, ""
	if h.compressed {
		data, err = decompress(data, start)
		if err != nil {
			return "", nil, err
		}
		start, note = headerSize, " after decompression"
	}
	if h.binary {
		return h.encoding, &binaryLexer{data: data, pos: start, note: note, floatSize: h.floatSize}, nil
	}
	return h.encoding, &textLexer{data: data, pos: start, note: note}, nil
}

type header struct {
	encoding           string
	binary, compressed bool
	floatSize          int
	end                int // its offset in the file
}

// typedHeader matches the header of a text file in which the blanks are not where they belong.
var typedHeader = regexp.MustCompile(`^(?i)xof[ \t]*(\d{4})[ \t]*txt[ \t]*(\d{4})`)

func readHeader(data []byte) (header, error) {
	start := len(data) - len(bytes.TrimLeft(data, " \t\r\n"))
	h := header{end: min(len(data), start+headerSize)}
	text := string(data[start:h.end])
	match := typedHeader.FindSubmatch(data[start:])
	if match != nil {
		text = fmt.Sprintf("xof %stxt %s", match[1], match[2])
		h.end = start + len(match[0])
	}
	const magic = "xof "
	if !strings.HasPrefix(magic, strings.ToLower(text[:min(len(text), len(magic))])) {
		return h, fmt.Errorf("not a .x file, which starts with %q", magic)
	}
	if len(text) < headerSize {
		return h, fmt.Errorf("the file ends after %d of its %d bytes", len(text), headerSize)
	}
	h.encoding = text[len(magic):]
	version, format, floatSize := h.encoding[:4], strings.ToLower(h.encoding[4:8]), h.encoding[8:]
	if !strings.HasPrefix(version, "03") {
		return h, fmt.Errorf("version %q is not 03 and a minor number, such as 0303", version)
	}
	switch floatSize {
	case "0032":
		h.floatSize = 4
	case "0064":
		h.floatSize = 8
	default:
		return h, fmt.Errorf("float size %q is not 0032 or 0064", floatSize)
	}
	h.binary = format == "bin " || format == "bzip"
	h.compressed = format == "tzip" || format == "bzip"
	if !h.binary && !h.compressed && format != "txt " {
		return h, fmt.Errorf("format %q is not txt, bin, tzip or bzip", format)
	}
	return h, nil
}
