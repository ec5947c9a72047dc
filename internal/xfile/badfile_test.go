package xfile

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/xfile/xfiletest"
)

func TestErrorsNameFilePlaceAndCause(t *testing.T) {
	const head = "xof " + text + "\n"
	mesh := func(child string) string { return head + "Mesh m {" + triangle + "\n" + child + "}" }
	doubling := head + "Frame f0 {}"
	for i := range 40 {
		doubling += fmt.Sprintf("Frame f%d { {f%d} {f%[2]d} }", i+1, i)
	}
	for _, c := range []struct{ data, want string }{
		{"", "header: the file ends after 0 of its 16 bytes"},
		{"\x89PNG\r\n\x1a\n and so on", "header: not a .x file"},
		{"xof 0400txt 0032", `header: version "0400"`},
		{"xof 0303cmp 0032", `header: format "cmp "`},
		{"xof 0303txt 0016", `header: float size "0016"`},
		{head + "Mesh m {\r\n 1; 0;0;zero;", `line 3, column 9: in Mesh "m": expected a number, found "zero"`},
		{head + "Mesh { 1; 0;0;0;; 1; 3;0,0,1;; }", "line 2, column 28: in Mesh: vertex index 1 is out of range: there are 1"},
		{head + "Mesh { 1.5; }", "whole number, found 1.5"},
		{head + "Frame a { Frame b {}", `in Frame "a": expected "}", found the end of the file`},
		{head + `TextureFilename { "a.png; }`, "no closing quote"},
		{head + "Frame { FrameTransformMatrix {" + strings.ReplaceAll(shifted, ".0", ",000000") + "} }", "decimal commas"},
		{head + "Mesh { 1; -0,25;1;0,5;; 0; }", "decimal commas"},
		{head + "Mesh { 1; 0;0;0;, -1;0;0;; 0; }", "expected the number of faces, found -1"},
		{head + "Mesh { 1; 0;0;0;; 1; 3;0,0,0;, 4;0,0,0,0;; }", "column 32: in Mesh: the number 4 is more than its counts"},
		{head + "Frame a { {b} } Frame b { {a} }", `frame "a" contains itself`},
		{head + "Animation { AnimationKey { 5; 0; } }", "key type 5"},
		{head + "Animation { AnimationKey { 0; 1; 0;3;0,0,0;;;      } }", "a key has 3 values, and its type needs 4"},
		{head + strings.Repeat("Frame {", MaxDepth+1), "nesting is deeper than the limit"},
		{head + strings.Repeat("Other {", MaxDepth+1), "nesting is deeper than the limit"},
		{doubling, "more frames than the limit"},
		{head + strings.Repeat("{}", MaxObjects+1), "more objects than the limit"},
		{head + "Mesh m { 1; 0;0;0;; 1; 9000;" + strings.Repeat("0,", 9000) + "} Frame {" + strings.Repeat("{m}", 9000) + "}", "more triangles than the limit"},
		{mesh("DeclData { 1; 18;0;5;0;; 0; }"), "element type index 18"},
		{"xof 0303bin 0032\x63\x00", "byte 16: 99 is not a token"},
		{"xof 0303tzip0032\x20\x00\x00\x00\x10\x00\x03\x00PK\x00", `byte 20: MSZIP block lacks its signature`},
		{"xof 0303tzip0032\x20\x00\x00\x00\x10\x00\x03\x00CK\x07", "byte 20: MSZIP block does not inflate"},
	} {
		if _, err := Parse("bad.x", []byte(c.data)); err == nil || !strings.HasPrefix(err.Error(), "bad.x: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.70q:\n got %v\nwant %s", c.data, err, c.want)
		}
	}
}

func TestFalseCountsAllocateNothing(t *testing.T) {
	files := [][]byte{
		[]byte("xof 0303bin 0032\x07\x00\xff\xff\xff\x7f"),
		[]byte("xof 0303bin 0032\x01\x00\xff\xff\xff\x7f"),
		[]byte("xof 0303tzip0032\xff\xff\xff\xff"),
		[]byte("xof 0303tzip0032\x00\x00\x00\x08" + strings.Repeat("\x00\x80\x02\x00CK", 4096)),
	}
	for _, body := range []string{"Mesh { N; }", "Mesh { 0; N; }", "Mesh { 0; 1; N; }", "Animation { AnimationKey { 4; N; } }",
		"@ MeshNormals { N; } }", "@ MeshTextureCoords { N; } }", "@ MeshVertexColors { N; } }", "@ MeshMaterialList { N; 0; } }",
		"@ MeshMaterialList { 1; N; } }", `@ SkinWeights { "a"; N; } }`, "@ DeclData { N; } }", "@ FVFData { 256; N; } }"} {
		body = strings.NewReplacer("@", "Mesh {"+triangle, "N;", "400000000;").Replace(body)
		files = append(files, xfiletest.Encode(body, text), xfiletest.Encode(body, "0303bin 0032"))
	}
	for _, data := range files {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Parse("bad.x", data)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 1<<20 {
			t.Errorf("%.120q: %d bytes allocated, error %v", data, used, err)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	body := sample[strings.Index(sample, "Frame root") : strings.Index(sample, "AnimationSet")-1]
	for _, encoding := range xfiletest.Encodings {
		data := xfiletest.Encode(body, encoding)
		for size := headerSize + 2; size < len(data); size++ {
			if _, err := Parse("cut.x", data[:size]); err == nil {
				t.Errorf("%s: no error for %d of %d bytes", encoding, size, len(data))
			}
		}
	}
}

// fuzz checks that whatever parses keeps the package's promise that every index is in range.
func fuzz(f *testing.F, encodings ...string) {
	for _, encoding := range encodings {
		f.Add(xfiletest.Encode(sample, encoding))
		f.Add(xfiletest.Encode(xfiletest.Worm{Bones: 2, RingsPerBone: 1, Sides: 3, Spread: 2}.Body(), encoding))
		f.Add(xfiletest.Encode("Mesh m {"+triangle+"} Frame a { {m} {b} } Frame b {} Animation k { {a} } AnimationSet { {k} }", encoding))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse("fuzz.x", data)
		if err != nil {
			return
		}
		within := func(what string, index, low, end int) {
			if index < low || index >= end {
				t.Fatalf("%s is %d, outside %d up to %d", what, index, low, end)
			}
		}
		for i, frame := range file.Frames {
			within("parent", frame.Parent, -1, i)
			for _, m := range frame.Meshes {
				within("surplus of corners", len(m.Triangles)-3*len(m.TriangleMaterials), 0, 1)
				for corner, index := range m.Triangles {
					within("vertex", int(index), 0, len(m.Vertices))
					within("material", int(m.TriangleMaterials[corner/3]), 0, len(m.Materials))
				}
				for _, v := range m.Vertices {
					within("position", int(v.Position), 0, len(m.Positions))
					within("length of a normal in percent", int(v.Normal.Len()*100), 99, 101)
				}
				for _, set := range m.TexCoords {
					within("surplus of coordinates", len(set.Values)-set.Size*len(m.Positions), 0, 1)
				}
				for _, skin := range m.Skins {
					within("bone", skin.Frame, -1, len(file.Frames))
					for _, position := range skin.Positions {
						within("weighted position", int(position), 0, len(m.Positions))
					}
				}
			}
		}
		for _, set := range file.AnimationSets {
			for _, a := range set.Animations {
				within("animated frame", a.Frame, -1, len(file.Frames))
			}
		}
	})
}

func FuzzText(f *testing.F)   { fuzz(f, text) }
func FuzzBinary(f *testing.F) { fuzz(f, "0303bin 0032", "0303bin 0064") }
func FuzzMSZIP(f *testing.F)  { fuzz(f, "0303tzip0032", "0303bzip0032") }
