package pixel

// In YUY2 and UYVY each pair of texels takes four bytes: a luma for each, and one U and V for both. The arithmetic is
// BT.601's in 16.16 fixed point, where luma runs from 16 to 235.

const (
	pairBytes     = 4
	blackLuma     = 16
	neutralChroma = 128
)

// pairOrder gives the place of each byte in a pair.
type pairOrder struct {
	luma [2]int
	u, v int
}

func pairOrderOf(f Format) pairOrder {
	if f == UYVY {
		return pairOrder{luma: [2]int{1, 3}, u: 0, v: 2}
	}
	return pairOrder{luma: [2]int{0, 2}, u: 1, v: 3}
}

// weigh returns a weighted sum, whose weights are in 65,536ths, rounded to nearest.
func weigh(values, weights rgb) int32 {
	return (values[0]*weights[0] + values[1]*weights[1] + values[2]*weights[2] + 1<<15) >> 16
}

func colorOfYUV(y, u, v byte) uint32 {
	yuv := rgb{int32(y) - blackLuma, int32(u) - neutralChroma, int32(v) - neutralChroma}
	c := rgb{
		weigh(yuv, rgb{76309, 0, 104597}),
		weigh(yuv, rgb{76309, -25675, -53279}),
		weigh(yuv, rgb{76309, 132201, 0}),
	}
	for i := range c {
		c[i] = min(max(c[i], 0), 255)
	}
	return c.opaque()
}

func (m Image) decodePairs(set func(texel int, argb uint32)) {
	order := pairOrderOf(m.Format)
	m.eachRow(func(row []byte, first int) {
		for x := range m.Width {
			pair := row[x/2*pairBytes:]
			set(first+x, colorOfYUV(pair[order.luma[x%2]], pair[order.u], pair[order.v]))
		}
	})
}

// encodePairs gives each pair the chroma of its mean colour. The last texel of an odd row pairs with itself.
func (m Image) encodePairs(at func(texel int) uint32) {
	order := pairOrderOf(m.Format)
	m.eachRow(func(row []byte, first int) {
		for x := 0; x < m.Width; x += 2 {
			left, right := rgbOf(at(first+x)), rgbOf(at(first+min(x+1, m.Width-1)))
			var mean rgb
			for i := range mean {
				mean[i] = (left[i] + right[i] + 1) / 2
			}
			pair := row[x/2*pairBytes:]
			pair[order.luma[0]] = lumaOf(left)
			pair[order.luma[1]] = lumaOf(right)
			pair[order.u] = byte(neutralChroma + weigh(mean, rgb{-9714, -19070, 28784}))
			pair[order.v] = byte(neutralChroma + weigh(mean, rgb{28784, -24103, -4681}))
		}
	})
}

func lumaOf(c rgb) byte { return byte(blackLuma + weigh(c, rgb{16829, 33039, 6416})) }
