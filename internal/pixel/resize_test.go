package pixel

import "testing"

func reds(values ...float32) []RGBA {
	texels := make([]RGBA, len(values))
	for i, v := range values {
		texels[i].R = v
	}
	return texels
}

func resized(src []RGBA, from, to Size, k Kernel) (dst []RGBA) {
	Resize(from, to, k,
		func(texels []RGBA, band Box) { copy(texels, src[(band.Front*from[1]+band.Top)*from[0]:]) },
		func(texels []RGBA, _ Box) { dst = append(dst, texels...) })
	return dst
}

func TestResizeAlongEachAxis(t *testing.T) {
	for _, c := range []struct {
		k         Kernel
		src, want []RGBA
	}{
		{Nearest, reds(1, 2), reds(1, 1, 2, 2)},
		{Nearest, reds(1, 2, 3), reds(2)},
		{Linear, reds(0, 4), reds(0, 1, 3, 4)},
		{Linear, reds(9, 1, 3, 9), reds(2)},
		{Triangle, reds(0, 4), reds(0, 1, 3, 4)},
		{Triangle, reds(0, 8, 0, 0), reds(3, 1)}, // weights 1, 3, 3, 1
		{Area, reds(1, 2, 3, 6), reds(3)},
		{Area, reds(0, 3, 6), reds(1, 5)},
		{Area, reds(0, 2), reds(0, 1, 2)},
	} {
		for axis := range 3 {
			from, to := Size{1, 1, 1}, Size{1, 1, 1}
			from[axis], to[axis] = len(c.src), len(c.want)
			if got := resized(c.src, from, to, c.k); !allNear(got, c.want, 1e-6) {
				t.Errorf("kernel %d, %v to %v: got %v, want %v", c.k, from, to, got, c.want)
			}
		}
	}
}
