package skin

// A mixture is a weighted mean of poses, with a weight for each bone, since a clip need not move them all.
type mixture struct {
	pose    *Pose
	weights []float32
}

func newMixture(s *Skeleton) mixture {
	return mixture{pose: s.NewPose(), weights: make([]float32, s.Len())}
}

func (m *mixture) clear() { clear(m.weights) }

// sample makes the mixture one clip's pose, with a weight of 1 for the bones that the clip moves.
func (m *mixture) sample(head playhead) {
	m.clear()
	if head.clip == nil {
		return
	}
	m.pose.Sample(head.clip, head.time())
	bound := m.pose.bind(head.clip)
	for i := range head.clip.Tracks {
		bone := bound.bone(&head.clip.Tracks[i])
		if bone != noBone {
			m.weights[bone] = 1
		}
	}
}

func (m *mixture) scale(factor float32) {
	for bone := range m.weights {
		m.weights[bone] *= factor
	}
}

func (m *mixture) add(other *mixture, factor float32) {
	for bone, weight := range other.weights {
		weight *= factor
		if weight > 0 {
			m.weights[bone] += weight
			m.pose.moveBone(bone, other.pose, weight/m.weights[bone])
		}
	}
}

// layOver moves each bone of a pose towards the mixture, by its weight up to 1, times a share.
func (m *mixture) layOver(pose *Pose, share float32) {
	for bone := range pose.bones() {
		pose.moveBone(bone, m.pose, min(m.weights[bone], 1)*share)
	}
}
