package d3d9

// Each kind of resource has a Release of its own, because a promoted method would panic on nil.

// Release gives up a reference. The texture is freed when none is left and no device or state
// block uses it. A Release too many, or of nil, does nothing.
func (t *Texture) Release() { t.base().orBlank().release() }

// Release gives up a reference, as [Texture.Release] does.
func (t *CubeTexture) Release() { t.base().orBlank().release() }

// Release gives up a reference, as [Texture.Release] does.
func (t *VolumeTexture) Release() { t.base().orBlank().release() }

// Release gives up a reference, as [Texture.Release] does.
func (b *VertexBuffer) Release() {
	if b != nil {
		b.release()
	}
}

// Release gives up a reference, as [Texture.Release] does.
func (b *IndexBuffer) Release() {
	if b != nil {
		b.release()
	}
}

// Release gives up a reference, as [Texture.Release] does.
func (b *StateBlock) Release() {
	if b != nil {
		b.release()
	}
}

// Release gives up a reference, as [Texture.Release] does.
func (q *Query) Release() {
	if q != nil {
		q.release()
	}
}
