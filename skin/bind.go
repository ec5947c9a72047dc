package skin

import (
	"slices"
	"strings"
)

const noBone = -1

// A binding holds, for each bone of a clip's skeleton, the bone of another skeleton that it stands for, or noBone.
type binding []int

func (b binding) bone(track *Track) int {
	if track.Bone < 0 || track.Bone >= len(b) {
		return noBone
	}
	return b[track.Bone]
}

// bind returns the binding of a clip to the pose. Skeletons never change, so each pair's names are matched once.
func (p *Pose) bind(clip *Clip) binding {
	if p.skeleton == nil {
		return nil
	}
	bound, known := p.bindings[clip.Skeleton]
	if !known {
		bound = p.skeleton.match(clip.Skeleton)
		p.bindings[clip.Skeleton] = bound
	}
	return bound
}

// match finds the bones of another skeleton in s.
func (s *Skeleton) match(other *Skeleton) binding {
	if other == nil || slices.EqualFunc(s.bones, other.bones, samePlace) {
		return s.itself
	}
	bound := slices.Repeat(binding{noBone}, len(other.bones))
	taken := make([]bool, len(s.bones))
	asWritten := func(name string) string { return name }
	for _, spell := range []func(string) string{asWritten, strings.ToLower} {
		free := map[string][]int{}
		for i, bone := range s.bones {
			if !taken[i] && bone.Name != "" {
				name := spell(bone.Name)
				free[name] = append(free[name], i)
			}
		}
		// Bones that share a name pair off in their order.
		for i, bone := range other.bones {
			name := spell(bone.Name)
			if bound[i] == noBone && len(free[name]) > 0 {
				bound[i] = free[name][0]
				free[name] = free[name][1:]
				taken[bound[i]] = true
			}
		}
	}
	return bound
}

func samePlace(a, b Bone) bool { return a.Name == b.Name && a.Parent == b.Parent }

// Missing returns the names of the bones that the clip moves and a skeleton lacks, each once.
// A bone with no name is listed as "": it is found only in a skeleton whose names and parents are all the same.
func (c *Clip) Missing(s *Skeleton) []string {
	if c == nil {
		return nil
	}
	var bound binding
	if s != nil {
		bound = s.match(c.Skeleton)
	}
	var names []string
	for i := range c.Tracks {
		track := &c.Tracks[i]
		if bound.bone(track) == noBone {
			names = append(names, c.boneName(track))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *Clip) boneName(track *Track) string {
	if c.Skeleton == nil || track.Bone < 0 || track.Bone >= c.Skeleton.Len() {
		return ""
	}
	return c.Skeleton.bones[track.Bone].Name
}
