package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/cascade9/cascade9/d3d9/d3dx/internal/source"
)

const (
	binaryMagic     = "glTF"
	binaryHeader    = 12 // the magic, the version and the file's length
	chunkHeader     = 8  // its length and its type
	chunkJSON       = "JSON"
	chunkBinaryData = "BIN\x00"
)

func isBinary(data []byte) bool { return bytes.HasPrefix(data, []byte(binaryMagic)) }

// splitBinary returns the JSON of a .glb file, and its buffer if it has one.
func splitBinary(data []byte) (text, buffer []byte, err error) {
	if len(data) < binaryHeader {
		return nil, nil, fmt.Errorf("the file ends after %d of its header's %d bytes", len(data), binaryHeader)
	}
	version, length := binary.LittleEndian.Uint32(data[4:]), int64(binary.LittleEndian.Uint32(data[8:]))
	if version != 2 {
		return nil, nil, fmt.Errorf("binary glTF version %d is not supported; export it as 2.0", version)
	}
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("the file ends after %d of its %d bytes", len(data), length)
	}
	for at := int64(binaryHeader); at+chunkHeader <= length; {
		start := at + chunkHeader
		end := start + int64(binary.LittleEndian.Uint32(data[at:]))
		if end > length {
			return nil, nil, fmt.Errorf("byte %d: a chunk of %d bytes runs past the end of the file", at, end-start)
		}
		kind := string(data[at+4 : start])
		if kind == chunkJSON && text == nil {
			text = bytes.TrimRight(data[start:end], "\x00") // some writers pad it as they do the buffer
		}
		if kind == chunkBinaryData && buffer == nil {
			buffer = data[start:end]
		}
		at = end
	}
	if text == nil {
		return nil, nil, errors.New("the file has no JSON chunk")
	}
	return text, buffer, nil
}

func (r *reader) parse(text []byte) error {
	text, err := source.Text(text)
	if err != nil {
		return err
	}
	if bytes.Count(text, []byte(",")) >= maxJSONValues {
		return fmt.Errorf("the JSON has more values than the limit of %d", maxJSONValues)
	}
	err = json.Unmarshal(text, &r.document)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:syntax.Offset]
		line := 1 + bytes.Count(before, []byte("\n"))
		column := max(1, len(before)-1-bytes.LastIndexByte(before, '\n'))
		return fmt.Errorf("line %d, column %d: not valid JSON: %w", line, column, err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if strings.HasPrefix(r.Asset.Version, "1") { // whose lists are objects
			return r.checkSupport()
		}
		return fmt.Errorf("the property %q cannot be %.40s", wrong.Field, wrong.Value)
	}
	return err
}

// readBuffers takes the buffer of a .glb file, or nil.
func (r *reader) readBuffers(chunk []byte) error {
	byURI := map[string][]byte{"": chunk}
	for i, b := range r.Buffers {
		data, known := byURI[b.URI]
		if !known {
			var err error
			data, err = r.readBuffer(b.URI)
			if err != nil {
				return fmt.Errorf("buffer %d: %w", i, err)
			}
			byURI[b.URI] = data
		}
		if b.URI == "" && i > 0 { // the stand-in of a compression extension, which holds nothing
			r.buffers = append(r.buffers, nil)
			continue
		}
		if len(data) < int(b.ByteLength) {
			return fmt.Errorf("buffer %d has %d of its %d bytes", i, len(data), b.ByteLength)
		}
		r.buffers = append(r.buffers, data[:b.ByteLength])
	}
	return nil
}

func (r *reader) readBuffer(uri string) ([]byte, error) {
	if isDataURI(uri) {
		return decodeDataURI(uri)
	}
	if strings.Contains(uri, ":") {
		return nil, fmt.Errorf("%s is outside the files that the model was given", source.Quote(uri))
	}
	return r.source.ReadBeside(pathOf(uri))
}

func isDataURI(uri string) bool { return strings.HasPrefix(uri, "data:") }

func decodeDataURI(uri string) ([]byte, error) {
	_, encoded, ok := strings.Cut(uri, ";base64,")
	if !ok {
		return nil, errors.New("its data URI is not in base64")
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
}

// pathOf undoes percent-encoding, which some exporters leave out.
func pathOf(uri string) string {
	name, err := url.PathUnescape(uri)
	if err != nil {
		return uri
	}
	return name
}

// view returns the bytes of a buffer view, and its stride or 0.
func (r *reader) view(index integer) (data []byte, stride int, err error) {
	view, err := element("buffer view", r.BufferViews, index)
	if err != nil {
		return nil, 0, err
	}
	buffer, err := element("buffer", r.buffers, view.Buffer)
	if err != nil {
		return nil, 0, err
	}
	if int64(view.ByteOffset)+int64(view.ByteLength) > int64(len(*buffer)) {
		return nil, 0, fmt.Errorf("buffer view %d runs past the %d bytes of its buffer", index, len(*buffer))
	}
	return (*buffer)[view.ByteOffset:][:view.ByteLength:view.ByteLength], int(view.ByteStride), nil
}
