package d3dx_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"maps"
	"strings"
	"testing/fstest"

	"github.com/cascade9/cascade9/d3d9"
)

type object = map[string]any

// A gltfFile is a glTF file in the making.
type gltfFile struct {
	json   object
	buffer []byte
}

// add appends to one of the file's lists, and returns the index.
func (f *gltfFile) add(list string, element any) int {
	elements, _ := f.json[list].([]any)
	f.json[list] = append(elements, element)
	return len(elements)
}

func (f *gltfFile) first(list string) object { return f.json[list].([]any)[0].(object) }

func (f *gltfFile) primitive() object { return f.first("meshes")["primitives"].([]any)[0].(object) }

func (f *gltfFile) attributes() object { return f.primitive()["attributes"].(object) }

func (f *gltfFile) view(data []byte) int {
	index := f.add("bufferViews", object{"buffer": 0, "byteOffset": len(f.buffer), "byteLength": len(data)})
	f.buffer = append(f.buffer, data...)
	f.buffer = append(f.buffer, make([]byte, -len(data)&3)...)
	return index
}

var gltfSizes = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

func (f *gltfFile) floats(kind string, numbers ...float32) int {
	view := f.view(d3d9.Bytes(numbers))
	return f.add("accessors", object{"bufferView": view, "componentType": 5126, "type": kind, "count": len(numbers) / gltfSizes[kind]})
}

func (f *gltfFile) bytes(kind string, normalized bool, numbers ...byte) int {
	return f.add("accessors", object{
		"bufferView": f.view(numbers), "componentType": 5121, "type": kind, "count": len(numbers) / gltfSizes[kind], "normalized": normalized,
	})
}

func (f *gltfFile) texture(file []byte, sampler object) int {
	texture := object{"source": f.add("images", object{"bufferView": f.view(file)})}
	if sampler != nil {
		texture["sampler"] = f.add("samplers", sampler)
	}
	return f.add("textures", texture)
}

// unlit gives the square an unlit material.
func (f *gltfFile) unlit(pbr, rest object) {
	material := object{"pbrMetallicRoughness": pbr, "extensions": object{"KHR_materials_unlit": object{}}}
	maps.Copy(material, rest)
	f.primitive()["material"] = f.add("materials", material)
}

func (f *gltfFile) animate(path, interpolation string, times, values int) {
	f.add("animations", object{
		"channels": []any{object{"sampler": 0, "target": object{"node": 0, "path": path}}},
		"samplers": []any{object{"input": times, "output": values, "interpolation": interpolation}},
	})
}

// gltfSquare fills clip space, and faces a camera that looks along glTF's -z.
func gltfSquare() *gltfFile {
	f := &gltfFile{json: object{"asset": object{"version": "2.0"}}}
	attributes := object{
		"POSITION":   f.floats("VEC3", -1, -1, -0.5, 1, -1, -0.5, 1, 1, -0.5, -1, 1, -0.5),
		"TEXCOORD_0": f.floats("VEC2", 0, 1, 1, 1, 1, 0, 0, 0),
	}
	f.add("meshes", object{"primitives": []any{object{"attributes": attributes, "indices": f.bytes("SCALAR", false, 0, 1, 2, 0, 2, 3)}}})
	f.add("nodes", object{"mesh": 0})
	f.add("scenes", object{"nodes": []int{0}})
	return f
}

func (f *gltfFile) text(uri string) []byte {
	buffer := object{"byteLength": len(f.buffer)}
	if uri != "" {
		buffer["uri"] = uri
	}
	f.json["buffers"] = []any{buffer}
	return got(json.MarshalIndent(f.json, "", " "))
}

func (f *gltfFile) embedded() []byte {
	return f.text("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(f.buffer))
}

func (f *gltfFile) binary() []byte {
	text := f.text("")
	text = append(text, strings.Repeat(" ", -len(text)&3)...)
	little := binary.LittleEndian
	out := little.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(28+len(text)+len(f.buffer)))
	out = append(append(little.AppendUint32(out, uint32(len(text))), "JSON"...), text...)
	return append(append(little.AppendUint32(out, uint32(len(f.buffer))), "BIN\x00"...), f.buffer...)
}

// files holds "m.glb".
func (f *gltfFile) files() fstest.MapFS { return fstest.MapFS{"m.glb": {Data: f.binary()}} }
