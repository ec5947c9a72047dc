// Package obj turns a Wavefront OBJ file and its MTL libraries into model data.
//
// OBJ is right-handed, with polygons anticlockwise from the front and v running up. Negating z, reversing each polygon
// and turning v over gives the same picture in Direct3D's conventions.
package obj

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/source"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/polygon"
	"github.com/cascade9/cascade9/internal/xfile"
	"github.com/go-gl/mathgl/mgl32"
)

const maxCorners = 1 << 25 // of all faces, lines and points

type reader struct {
	source *source.File
	model  modeldata.Model
	library

	positions []mgl32.Vec3
	colors    []vertexColor // of the positions up to the last that has one
	texCoords []mgl32.Vec3
	normals   []mgl32.Vec3
	hasDepth  bool // some texture coordinate has a third number

	corners []corner
	parts   []*part
	partOf  map[partKey]*part
	frames  map[frameKey]*modeldata.Frame
	highest struct{ position, line int } // an index may come before its vertex

	// What the statements so far have chosen.
	object, group string
	material      *modeldata.Material
	smoothing     int // 0 for none
}

type vertexColor struct {
	rgba  mgl32.Vec4
	given bool
}

// A corner has indices from 0, or none.
type corner struct{ position, texCoord, normal int32 }

const none = -1

// An element is a polygon, a run of lines or a list of points.
type element struct {
	start, end int32 // in corners
	smoothing  int
	material   *modeldata.Material
}

// A part is what becomes one mesh.
type part struct {
	partKey
	elements []element
}

type partKey struct {
	frame     *modeldata.Frame
	primitive d3d9.PrimitiveType
}

type frameKey struct{ object, group string }

// Read reads an OBJ file. Each object becomes a frame, and each group a frame within it.
func Read(src *source.File) (*modeldata.Model, error) {
	r := &reader{
		source:  src,
		model:   modeldata.Model{Encoding: "OBJ"},
		library: newLibrary(src),
		partOf:  map[partKey]*part{},
		frames:  map[frameKey]*modeldata.Frame{},
	}
	r.material = r.use("")
	if err := r.read(); err != nil {
		return nil, fmt.Errorf("%s: %w", src.Name, err)
	}
	return &r.model, nil
}

func (r *reader) read() error {
	if err := eachStatement(r.source.Data, r.statement); err != nil {
		return err
	}
	if len(r.positions) == 0 {
		return errors.New("not a Wavefront OBJ model: it has no vertices")
	}
	if r.highest.position >= len(r.positions) {
		return fmt.Errorf("line %d: vertex %d is out of range: there are %d",
			r.highest.line, r.highest.position+1, len(r.positions))
	}
	if len(r.parts) == 0 {
		r.showPoints()
	}
	if err := r.define(); err != nil {
		return err
	}
	r.makeMeshes()
	return nil
}

func (r *reader) statement(s statement) error {
	switch s.keyword {
	case "v":
		return r.position(s)
	case "vt":
		return r.texCoord(s)
	case "vn":
		return r.normal(s)
	case "f", "fo":
		return r.element(s, d3d9.PT_TRIANGLELIST, 3)
	case "l":
		return r.element(s, d3d9.PT_LINELIST, 2)
	case "p":
		return r.element(s, d3d9.PT_POINTLIST, 1)
	case "o":
		r.object, r.group = nameOf(s), ""
	case "g":
		r.group = nameOf(s)
	case "s":
		r.smoothing, _ = strconv.Atoi(s.values()) // "off" is 0
		if strings.EqualFold(s.values(), "on") {
			r.smoothing = 1
		}
	case "usemtl":
		r.material = r.use(nameOf(s))
	case "mtllib":
		return r.addLibraries(s.rest)
	default:
		r.source.Warn("%.20q statements are left out", s.keyword)
	}
	return nil
}

func nameOf(s statement) string { return xfile.DecodeName([]byte(s.rest)) }

// position reads x, y and z, which may be followed by a weight that only curves use, or by a colour.
func (r *reader) position(s statement) error {
	var room [7]float32
	v, err := s.numbers(r.source, room[:], 3)
	if err != nil {
		return err
	}
	const withColor = 6
	if len(v) >= withColor {
		for len(r.colors) < len(r.positions) {
			r.colors = append(r.colors, vertexColor{})
		}
		color := vertexColor{rgba: white, given: true}
		copy(color.rgba[:], v[3:])
		r.colors = append(r.colors, color)
	}
	r.positions = append(r.positions, mgl32.Vec3{v[0], v[1], 0 - v[2]})
	return nil
}

var white = mgl32.Vec4{1, 1, 1, 1}

func (r *reader) texCoord(s statement) error {
	var v mgl32.Vec3
	_, err := s.numbers(r.source, v[:], 1)
	r.hasDepth = r.hasDepth || v[2] != 0
	r.texCoords = append(r.texCoords, mgl32.Vec3{v[0], 1 - v[1], v[2]})
	return err
}

func (r *reader) normal(s statement) error {
	var v mgl32.Vec3
	_, err := s.numbers(r.source, v[:], 3)
	r.normals = append(r.normals, polygon.Unit(mgl32.Vec3{v[0], v[1], 0 - v[2]}))
	return err
}

func (r *reader) element(s statement, primitive d3d9.PrimitiveType, leastCorners int) error {
	start := len(r.corners)
	for rest := s.values(); rest != ""; {
		var word string
		word, rest = cutWord(rest)
		c, err := r.corner(word)
		if err != nil {
			return err
		}
		if int(c.position) > r.highest.position {
			r.highest.position, r.highest.line = int(c.position), s.line
		}
		if len(r.corners) == maxCorners {
			return fmt.Errorf("there are more corners than the limit of %d", maxCorners)
		}
		r.corners = append(r.corners, c)
	}
	if len(r.corners)-start < leastCorners {
		r.source.Warn("%q statements with fewer than %d corners are left out", s.keyword, leastCorners)
		r.corners = r.corners[:start]
		return nil
	}
	if primitive == d3d9.PT_TRIANGLELIST {
		slices.Reverse(r.corners[start+1:])
	}
	r.addElement(primitive, start)
	if len(r.frames) > source.MaxFrames {
		return fmt.Errorf("there are more objects and groups than the limit of %d", source.MaxFrames)
	}
	return nil
}

// showPoints makes a point of every vertex, which is what a scanner means by a file of nothing else.
func (r *reader) showPoints() {
	r.source.Warn("the file has no faces, so its vertices are shown as points")
	for i := range r.positions {
		r.corners = append(r.corners, corner{int32(i), none, none})
	}
	r.addElement(d3d9.PT_POINTLIST, 0)
}

// addElement takes the corners from start on.
func (r *reader) addElement(primitive d3d9.PrimitiveType, start int) {
	key := partKey{r.frame(frameKey{r.object, r.group}), primitive}
	p := r.partOf[key]
	if p == nil {
		p = &part{partKey: key}
		r.partOf[key] = p
		r.parts = append(r.parts, p)
	}
	p.elements = append(p.elements, element{int32(start), int32(len(r.corners)), r.smoothing, r.material})
}

// corner reads v, v/vt, v//vn or v/vt/vn.
func (r *reader) corner(word string) (corner, error) {
	position, rest, _ := strings.Cut(word, "/")
	texCoord, normal, _ := strings.Cut(rest, "/")
	var c corner
	var errs [3]error
	c.position, errs[0] = index(position, len(r.positions))
	c.texCoord, errs[1] = index(texCoord, len(r.texCoords))
	c.normal, errs[2] = index(normal, len(r.normals))
	if errs != [3]error{} {
		return c, fmt.Errorf("%.40q is not a corner such as 1, 1/2, 1//3 or 1/2/3", word)
	}
	if c.position == none {
		return c, fmt.Errorf("%.40q names no vertex: they count from 1, or back from -1, and there are %d so far",
			word, len(r.positions))
	}
	return c, nil
}

// index reads one that counts from 1, or back from the latest of some elements.
func index(word string, count int) (int32, error) {
	if word == "" {
		return none, nil
	}
	i, err := strconv.ParseInt(word, 10, 32)
	if i < 0 {
		return int32(max(none, int64(count)+i)), err
	}
	return int32(i - 1), err
}

func (r *reader) frame(key frameKey) *modeldata.Frame {
	if key.group == "default" || key.group == key.object {
		key.group = ""
	}
	if known, ok := r.frames[key]; ok {
		return known
	}
	frame := &modeldata.Frame{Name: cmp.Or(key.group, key.object)}
	r.frames[key] = frame
	if key.object != "" && key.group != "" {
		parent := r.frame(frameKey{object: key.object})
		parent.Children = append(parent.Children, frame)
	} else {
		r.model.Frames = append(r.model.Frames, frame)
	}
	return frame
}
