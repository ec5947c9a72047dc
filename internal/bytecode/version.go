package bytecode

import "fmt"

// Kind tells vertex shaders from pixel shaders.
type Kind uint8

// The kinds.
const (
	Vertex Kind = iota
	Pixel
)

func (k Kind) String() string {
	if k == Vertex {
		return "vertex shader"
	}
	return "pixel shader"
}

// Version is a shader's kind and model. Two versions of one kind can be compared with < and >.
type Version uint8

// The versions.
const (
	VS11 Version = iota
	VS20
	VS2x
	VS30
	PS11
	PS12
	PS13
	PS14
	PS20
	PS2x
	PS30
	versionCount
)

// Kind returns which kind of shader has this version.
func (v Version) Kind() Kind {
	if v >= PS11 {
		return Pixel
	}
	return Vertex
}

// Profile returns the version's token, which is also how D3DCAPS9 states a version.
func (v Version) Profile() Profile { return versionLimits[v].profile }

// Major returns 1, 2 or 3.
func (v Version) Major() int { return int(v.Profile() >> 8 & 0xff) }

func (v Version) String() string { return v.Profile().String() }

// Profile is the first token of a shader. There are more profiles than versions: 1_0 is read as 1_1, and the profiles
// for software vertex processing as the hardware ones with more room for instructions.
type Profile uint32

const softwareMinor = 0xff

var profiles = []struct {
	name    string
	token   Profile
	version Version
}{
	{"vs_1_0", 0xfffe0100, VS11},
	{"vs_1_1", 0xfffe0101, VS11},
	{"vs_2_0", 0xfffe0200, VS20},
	{"vs_2_x", 0xfffe0201, VS2x},
	{"vs_2_a", 0xfffe0201, VS2x},
	{"vs_2_sw", 0xfffe02ff, VS2x},
	{"vs_3_0", 0xfffe0300, VS30},
	{"vs_3_sw", 0xfffe03ff, VS30},
	{"ps_1_0", 0xffff0100, PS11},
	{"ps_1_1", 0xffff0101, PS11},
	{"ps_1_2", 0xffff0102, PS12},
	{"ps_1_3", 0xffff0103, PS13},
	{"ps_1_4", 0xffff0104, PS14},
	{"ps_2_0", 0xffff0200, PS20},
	{"ps_2_x", 0xffff0201, PS2x},
	{"ps_2_a", 0xffff0201, PS2x},
	{"ps_2_b", 0xffff0201, PS2x},
	{"ps_3_0", 0xffff0300, PS30},
}

// ProfileNamed returns the profile with a name such as "vs_2_0".
func ProfileNamed(name string) (Profile, bool) {
	for _, known := range profiles {
		if known.name == name {
			return known.token, true
		}
	}
	return 0, false
}

// Version returns the version whose rules apply, or false if the token is no profile.
func (p Profile) Version() (Version, bool) {
	for _, known := range profiles {
		if known.token == p {
			return known.version, true
		}
	}
	return 0, false
}

func (p Profile) String() string {
	for _, known := range profiles {
		if known.token == p {
			return known.name
		}
	}
	return fmt.Sprintf("0x%08x", uint32(p))
}

// versions is a set of versions.
type versions uint16

const (
	vs3    versions = 1 << VS30
	vs2xUp          = 1<<VS2x | vs3
	vs2Up           = 1<<VS20 | vs2xUp
	vsAll           = 1<<VS11 | vs2Up

	ps13     versions = 1 << PS13
	ps14     versions = 1 << PS14
	ps3      versions = 1 << PS30
	ps12To13          = 1<<PS12 | ps13
	ps11To13          = 1<<PS11 | ps12To13
	ps1               = ps11To13 | ps14
	ps2xUp            = 1<<PS2x | ps3
	ps2Up             = 1<<PS20 | ps2xUp
	ps12Up            = ps12To13 | ps14 | ps2Up
	psAll             = ps1 | ps2Up

	everywhere = vsAll | psAll
)

func (s versions) has(v Version) bool { return s&(1<<v) != 0 }
