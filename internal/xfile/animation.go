package xfile

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

func (p *parser) animationSet(head object) {
	set := &AnimationSet{Name: head.name}
	p.sets = append(p.sets, set)
	p.children(func(o object) bool {
		switch o.kind() {
		case "animation":
			set.Animations = append(set.Animations, p.animation(o))
		case "animtickspersecond":
			return p.anywhere(o)
		case kindReference:
			resolve(p, &p.animations, "animation", o.reference, func(a *Animation) {
				set.Animations = append(set.Animations, a)
				p.referred[a] = true
			})
		default:
			return false
		}
		return true
	})
	set.TicksPerSecond = p.tickRate
}

func (p *parser) animation(head object) *Animation {
	a := new(Animation)
	p.animations.add(head.reference, a)
	p.children(func(o object) bool {
		switch o.kind() {
		case kindReference:
			a.target = o.reference
		case "frame":
			a.inline = p.frame(o)
			p.roots = append(p.roots, a.inline)
		case "animationkey":
			p.animationKey(a)
		default:
			return false
		}
		return true
	})
	sortKeys(a.Rotation)
	sortKeys(a.Scale)
	sortKeys(a.Position)
	sortKeys(a.Matrix)
	return a
}

// The types of AnimationKey.
const (
	keyRotation = iota
	keyScale
	keyPosition
	keyMatrixAsDocumented
	keyMatrixAsWritten
)

func (p *parser) animationKey(a *Animation) {
	vector := func(v []float32) mgl32.Vec3 { return mgl32.Vec3(v) }
	keyType := p.dword()
	switch keyType {
	case keyRotation:
		// A file has w first, and the inverse of the rotation that D3DXMatrixRotationQuaternion would make of it.
		a.Rotation = readKeys(p, a.Rotation, 4, func(v []float32) mgl32.Quat {
			return mgl32.Quat{W: v[0], V: mgl32.Vec3(v[1:])}.Conjugate().Normalize()
		})
	case keyScale:
		a.Scale = readKeys(p, a.Scale, 3, vector)
	case keyPosition:
		a.Position = readKeys(p, a.Position, 3, vector)
	case keyMatrixAsDocumented, keyMatrixAsWritten:
		a.Matrix = readKeys(p, a.Matrix, 16, func(v []float32) mgl32.Mat4 { return mgl32.Mat4(v) })
	default:
		p.fail("key type %d is not 0 to 4", keyType)
	}
}

func readKeys[T any](p *parser, keys []Key[T], size int, convert func([]float32) T) []Key[T] {
	n := p.count("keys", 2+size)
	keys = slices.Grow(keys, n)
	values := make([]float32, size)
	for range n {
		tick := p.finite(p.number())
		if tick >= 1<<31 && tick < 1<<32 { // a time before the start, stored in a DWORD
			tick -= 1 << 32
		}
		given := p.dword()
		if given != uint32(size) {
			p.fail("a key has %d values, and its type needs %d", given, size)
		}
		p.floats(values)
		keys = append(keys, Key[T]{tick, convert(values)})
	}
	return keys
}

func sortKeys[T any](keys []Key[T]) {
	slices.SortStableFunc(keys, func(a, b Key[T]) int { return cmp.Compare(a.Tick, b.Tick) })
}

// finishAnimations ties each animation to its frame. Those outside any set make a nameless one.
func (p *parser) finishAnimations() []*AnimationSet {
	loose := slices.DeleteFunc(p.loose, func(a *Animation) bool { return p.referred[a] })
	if len(loose) > 0 {
		p.sets = append(p.sets, &AnimationSet{Animations: loose})
	}
	tied := map[*Animation]bool{} // many sets may refer to one animation
	for _, set := range p.sets {
		set.TicksPerSecond = cmp.Or(set.TicksPerSecond, p.tickRate)
		for _, a := range set.Animations {
			if !tied[a] {
				tied[a] = true
				p.tie(a)
			}
		}
	}
	return p.sets
}

func (p *parser) tie(a *Animation) {
	a.Target = a.target.name
	if a.inline != nil {
		a.Frame = a.inline.index
		return
	}
	a.Frame = p.frameIndex(a.target)
	if a.Frame < 0 && len(p.roots) > 0 { // a file with no frames is meant for another's
		p.warn("an animation moves %.80q, which is not a frame of the file", a.Target)
	}
}
