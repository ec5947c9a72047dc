package caps_test

import (
	"fmt"

	"github.com/cascade9/cascade9/caps"
)

func ExampleProfile_Apply() {
	full := caps.Caps{ // as from Device.GetDeviceCaps
		MaxSimultaneousTextures: 8,
		TextureOpCaps:           caps.TEXOPCAPS_MODULATE | caps.TEXOPCAPS_MODULATE2X | caps.TEXOPCAPS_BUMPENVMAP,
	}
	for _, profile := range []caps.Profile{caps.OneTexture, caps.TwoStages} {
		c := profile.Apply(full)
		fmt.Println(profile, c.MaxSimultaneousTextures, c.TextureOpCaps)
	}
	// Output:
	// one-texture 1 TEXOPCAPS_MODULATE
	// two-stages 2 TEXOPCAPS_MODULATE|TEXOPCAPS_MODULATE2X
}
