package devicetest

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/programcache"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/cascade9/cascade9/internal/xfile"
)

func page(t *testing.T, name string) string {
	text, err := os.ReadFile("../../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// table returns the cells of the table under a heading of the support page, its header first.
func table(t *testing.T, heading string) (rows [][]string) {
	_, section, _ := strings.Cut(page(t, "support.md"), "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n#")
	for line := range strings.Lines(section) {
		if cells := strings.Split(line, "|"); len(cells) > 2 && !strings.Contains(line, "---") {
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			rows = append(rows, cells[1:len(cells)-1])
		}
	}
	if len(rows) < 2 {
		t.Fatalf("there is no table under %q", heading)
	}
	return rows
}

func quoted(cell string) []string { return strings.Fields(strings.ReplaceAll(cell, "`", "")) }

func expectSameNames(t *testing.T, what string, listed, actual []string) {
	t.Helper()
	for i, name := range listed {
		if !slices.Contains(actual, name) || slices.Index(listed, name) != i {
			t.Errorf("%s: the page should not list %s", what, name)
		}
	}
	for _, name := range actual {
		if !slices.Contains(listed, name) {
			t.Errorf("%s: the page lacks %s", what, name)
		}
	}
}

func TestSupportPageListsTheMethods(t *testing.T) {
	rows, direct3D := table(t, "Resources")[1:], 0
	for _, row := range table(t, "Device")[1:] {
		if rows = append(rows, []string{row[0], "Device", row[1]}); row[0] != "Added" {
			direct3D += len(quoted(row[1]))
		}
	}
	if direct3D != 119+3 {
		t.Errorf("the page has %d methods, want the 119 of IDirect3DDevice9 and 3 of IDirect3D9", direct3D)
	}
	for _, object := range []any{
		&d3d9.Device{}, &d3d9.Texture{}, &d3d9.CubeTexture{}, &d3d9.VolumeTexture{}, &d3d9.Surface{},
		&d3d9.VertexBuffer{}, &d3d9.IndexBuffer{}, &d3d9.StateBlock{}, &d3d9.Query{}, &d3d9.VertexDeclaration{},
		&d3d9.VertexShader{}, &d3d9.PixelShader{},
	} {
		kind := reflect.TypeOf(object)
		var listed, actual []string
		for method := range kind.Methods() {
			actual = append(actual, method.Name)
		}
		for _, row := range rows {
			if slices.Contains(strings.Fields(row[1]), kind.Elem().Name()) {
				if listed = append(listed, quoted(row[2])...); row[0] == "Absent" {
					actual = append(actual, quoted(row[2])...)
				}
			}
		}
		if expectSameNames(t, kind.String(), listed, actual); len(listed) != len(actual) {
			t.Errorf("%v has a method that the page calls absent", kind)
		}
	}
}

// A state that is only stored gives the renderer nothing to do when it changes.
func TestSupportPageListsTheStates(t *testing.T) {
	dev := made(d3d9.CreateDevice(reference, d3d9.Config{Width: 1, Height: 1, Strict: true}))
	defer dev.Close()
	state := driver.CoreOf(dev).State
	for heading, group := range map[string]struct {
		*names.Type
		set func(state uint32, v d3d9.DWORD) error
	}{
		"Render states":  {names.RenderState, func(s uint32, v d3d9.DWORD) error { return dev.SetRenderState(d3d9.RenderState(s), v) }},
		"Stage states":   {names.TextureStageState, func(s uint32, v d3d9.DWORD) error { return dev.SetTextureStageState(0, d3d9.TextureStageState(s), v) }},
		"Sampler states": {names.SamplerState, func(s uint32, v d3d9.DWORD) error { return dev.SetSamplerState(0, d3d9.SamplerState(s), v) }},
	} {
		var listed, actual []string
		rows := table(t, heading)
		for _, row := range rows[1:] {
			for _, name := range quoted(row[1]) {
				listed = append(listed, row[0]+" "+rows[0][1]+name)
			}
		}
		for _, c := range group.Constants {
			state.Dirty = 0
			for v := range d3d9.DWORD(6) {
				_ = group.set(c.Value, v) // every state takes two of these
			}
			actual = append(actual, map[bool]string{true: "Stored ", false: "Works "}[state.Dirty == 0]+c.Name)
		}
		expectSameNames(t, heading, listed, actual)
	}
}

func TestSupportPageListsTheFormats(t *testing.T) {
	var listed []string
	for _, row := range table(t, "Formats")[1:] {
		for _, name := range quoted(row[1]) {
			listed = append(listed, "FMT_"+name+": "+row[0])
		}
	}
	onEach(t, func(d device) {
		var actual []string
		for _, c := range names.Format.Constants {
			format := d3d9.Format(c.Value)
			var uses []string
			for _, use := range []struct {
				name  string
				usage d3d9.Usage
				kind  d3d9.ResourceType
			}{
				{"texture", d3d9.USAGE_QUERY_FILTER, d3d9.RTYPE_VOLUMETEXTURE}, {"mipmaps", d3d9.USAGE_AUTOGENMIPMAP, d3d9.RTYPE_CUBETEXTURE},
				{"target", d3d9.USAGE_RENDERTARGET, d3d9.RTYPE_TEXTURE}, {"sRGB", d3d9.USAGE_QUERY_SRGBREAD, d3d9.RTYPE_TEXTURE},
				{"bump", d3d9.USAGE_QUERY_LEGACYBUMPMAP, d3d9.RTYPE_TEXTURE}, {"depth", d3d9.USAGE_DEPTHSTENCIL, d3d9.RTYPE_SURFACE},
			} {
				if d.CheckDeviceFormat(use.usage, use.kind, format) == nil {
					uses = append(uses, use.name)
				}
			}
			if format >= d3d9.FMT_VERTEXDATA && format <= d3d9.FMT_INDEX32 {
				uses = append(uses, "buffer")
			} else if uses == nil {
				uses = []string{"absent"}
			}
			actual = append(actual, c.Name+": "+strings.Join(uses, ", "))
		}
		expectSameNames(d.t, "formats", listed, actual)
	})
}

// clearFlags names the flags that no field of the caps has.
func clearFlags(c caps.Caps) (flags []string) {
	set := map[string]uint32{}
	for field, v := range reflect.ValueOf(c).Fields() {
		if v.CanUint() {
			set[field.Type.Name()] |= uint32(v.Uint())
		}
	}
	for _, kind := range names.All {
		for _, flag := range kind.Constants {
			if bits, isCap := set[kind.Name]; isCap && bits&flag.Value == 0 {
				flags = append(flags, flag.Name)
			}
		}
	}
	return flags
}

// printedCap writes a field of the caps as the page does.
func printedCap(c caps.Caps, field string) string {
	value := reflect.ValueOf(c).FieldByName(field)
	if strings.HasSuffix(field, "Version") {
		return fmt.Sprintf("%d.%d", uint8(value.Uint()>>8), uint8(value.Uint()))
	}
	return fmt.Sprint(value)
}

func TestSupportPageListsTheCaps(t *testing.T) {
	onEach(t, func(d device) {
		t, full := d.t, d.GetDeviceCaps()
		var listed []string
		for _, row := range table(t, "Caps")[1:] {
			listed = append(listed, quoted(row[1])...)
		}
		expectSameNames(t, "clear flags", listed, clearFlags(full))
		for _, m := range regexp.MustCompile(`\b(?:[Nn]o|or) (\w*CAPS2?_\w+)`).FindAllStringSubmatch(page(t, "support.md"), -1) {
			if !slices.Contains(listed, m[1]) {
				t.Errorf("a note says that there is no %s", m[1])
			}
		}
		lacks := map[string][]string{"full": listed}
		for _, row := range table(t, "Flags")[1:] {
			profile, base := row[0], row[1]
			lacks[profile] = slices.Concat(lacks[base], quoted(row[2]))
			expectSameNames(t, profile, lacks[profile], clearFlags(made(caps.ParseProfile(profile)).Apply(full)))
		}
		rows := table(t, "Numbers")
		for _, row := range rows[1:] {
			for _, field := range quoted(row[0]) {
				for i, name := range rows[0][1:] {
					got := printedCap(made(caps.ParseProfile(name)).Apply(full), field)
					if got != row[i+1] {
						t.Errorf("%s of %s is %s, and the page says %s", field, name, got, row[i+1])
					}
				}
			}
		}
	})
}

func TestLimitsPage(t *testing.T) {
	dev := made(d3d9.CreateDevice(reference, d3d9.Config{Width: 1, Height: 1}))
	defer dev.Close()
	text, have := strings.ReplaceAll(page(t, "limits.md"), ",", ""), dev.GetDeviceCaps()
	for what, limit := range map[string]int{
		"MaxTextureWidth": have.MaxTextureWidth, "MaxVolumeExtent": have.MaxVolumeExtent, "MaxAnisotropy": have.MaxAnisotropy,
		"MaxTextureRepeat": have.MaxTextureRepeat, "MaxPrimitiveCount": have.MaxPrimitiveCount, "MaxVertexIndex": have.MaxVertexIndex,
		"MaxStreams": have.MaxStreams, "MaxStreamStride": have.MaxStreamStride, "MaxPointSize": int(have.MaxPointSize),
		"Width height or depth": imagefile.MaxSide, "Decoded pixels": imagefile.MaxDecodedBytes >> 30,
		"as decompressed": xfile.MaxSize >> 20, "nesting of objects": xfile.MaxDepth, "objects and references": xfile.MaxObjects,
		"Frames once": xfile.MaxFrames, "Triangles counting": xfile.MaxTriangles,
		"MaxNpatchTessellationLevel": int(have.MaxNpatchTessellationLevel), "MaxVertexShaderConst": have.MaxVertexShaderConst,
		"Instructions in a shader": bytecode.MaxStatements, "Instructions that the loops": bytecode.MaxExecuted,
		"Programs that a device keeps": record.MaxPrograms, "Keys in a list": record.MaxKeys,
		"Programs on disk": programcache.MaxBytes >> 20,
	} {
		if !regexp.MustCompile(what + `[^|]*\| ` + strconv.Itoa(limit) + ` `).MatchString(text) {
			t.Errorf("the page does not give %d for %q", limit, what)
		}
	}
}
