package shadergen

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// keyText is the stored form of a key. Fields may be added, with the zero value meaning what
// their absence did; none may be renamed or renumbered.
type keyText struct {
	Vertex   *vertexKey
	Geometry *geometryKey
	Fragment *fragmentKey
	Link     *linkKey
}

func (k *Key) text() keyText { return keyText{&k.vertex, &k.geometry, &k.fragment, &k.link} }

// MarshalText returns a key from [KeyOf] as one line of JSON.
func (k Key) MarshalText() ([]byte, error) {
	if k.link.General || k.link.Portable {
		return nil, errors.New("only the keys of KeyOf can be stored")
	}
	return json.Marshal(k.text())
}

// UnmarshalText reads what MarshalText wrote.
func (k *Key) UnmarshalText(text []byte) error {
	var read Key
	fields := read.text()
	if err := json.Unmarshal(text, &fields); err != nil {
		return fmt.Errorf("not a shader key: %w", err)
	}
	if !read.inRange() {
		return errors.New("not a shader key: a field is out of range")
	}
	*k = read
	return nil
}

// inRange reports whether Source can be asked of a key. One that KeyOf did not make may still
// fail to compile.
func (k *Key) inRange() bool {
	v, g, f := &k.vertex, &k.geometry, &k.fragment
	ok := v.Weights <= 3 && (v.IndexScale <= 1 || v.IndexScale == 255) && max(v.Diffuse, v.Specular) <= litColor &&
		max(v.MaterialSources[0], v.MaterialSources[1], v.MaterialSources[2], v.MaterialSources[3]) <= uint8(d3d9.MCS_COLOR2) &&
		int(v.Lights[0])+int(v.Lights[1])+int(v.Lights[2]) <= driver.Lights &&
		max(v.Fog, f.Fog) <= fogFromW && max(v.FogFormula, f.FogFormula) <= uint8(d3d9.FOG_LINEAR) &&
		g.Corners >= 1 && g.Corners <= 3 && g.Shape <= points &&
		f.AlphaFunc < uint8(d3d9.CMP_ALWAYS) && k.link.ClipPlanes <= driver.ClipPlanes
	for i, st := range f.Stages {
		c := v.Coords[i]
		ok = ok && c.Generator <= fromSphereMap && c.Set < driver.Stages && max(c.Size, c.Count, st.Divisor) <= 4 &&
			st.Texture <= pick(st.Anisotropic, flatTexture, volumeTexture) && st.Color.inRange() && st.Alpha.inRange()
	}
	return ok
}

func (h *half) inRange() bool {
	return int(h.Op) < len(opForms) && max(h.Args[0].source(), h.Args[1].source(), h.Args[2].source()) <= d3d9.TA_CONSTANT
}
