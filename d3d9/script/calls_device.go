package script

import (
	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
)

// deviceOptions is the last argument of Target and Reset.
type deviceOptions struct {
	Format           d3d9.Format
	DepthFormat      d3d9.Format
	NoDepthBuffer    bool
	MultiSample      d3d9.MultisampleType
	VertexProcessing d3d9.CreateFlags
	Profile          string
	IgnoreUnusedArg1 bool
}

// maxTargetSide is the most that any renderer allows. It is checked here because a device that
// cannot be made has no line to blame.
const maxTargetSide = 8192

var deviceCalls = []call{
	{"Target(width, height, [options])", "Describes the device. It comes before every other call.", func(c *compiler) {
		if c.hasTarget || len(c.script.instructions) > 0 {
			c.call.Fail("Target must be the first call")
		}
		for _, side := range c.args[:2] {
			if side.Int() < 1 || side.Int() > maxTargetSide {
				side.Fail("a side of the target is from 1 to %d pixels, not %d", maxTargetSide, side.Int())
			}
		}
		c.script.config, c.hasTarget = c.config(), true
	}},
	{"Version(number)",
		"Refuses to go on if the script needs a later version of the format than the player's.",
		func(c *compiler) {
			v := c.next()
			if v.Int() > lang.Version {
				v.Fail("the script needs version %d of the format, and this is version %d", v.Int(), lang.Version)
			}
		}},
	{"Reset(width, height, [options])",
		"New buffers and default states. Resources survive, and so does the profile unless one is given.",
		func(c *compiler) {
			config := c.config()
			c.emit(func(p *Player) error {
				err := p.dev.Reset(config)
				if err == nil {
					p.inScene, p.recording, p.resources[depthBuffer] = false, false, resource{}
				}
				return err
			})
		}},
	{"Resize(width, height)", "New, cleared buffers, with other state kept.", func(c *compiler) {
		config := c.config()
		c.emit(func(p *Player) error { return p.dev.Resize(config.Width, config.Height) })
	}},
	{"BeginScene()", "Optional. The first one starts the frame of a benchmark.", func(c *compiler) {
		if c.script.frameStart < 0 {
			c.script.frameStart = len(c.script.instructions)
		}
		c.emit(func(p *Player) error {
			err := p.dev.BeginScene()
			p.inScene = p.inScene || err == nil
			return err
		})
	}},
	{"EndScene()", "The last one ends the frame.", func(c *compiler) {
		c.emit(func(p *Player) error {
			p.inScene = false
			return p.dev.EndScene()
		})
		c.script.frameEnd = len(c.script.instructions)
	}},
	{"Present([NULL], [NULL], [NULL], [NULL])", "Shows the back buffer, which keeps its picture.", func(c *compiler) {
		for c.more() {
			c.null("the whole back buffer is shown in the device's own window")
		}
		c.emit(func(p *Player) error { return p.dev.Present() })
	}},
	{"Finish()", "Waits until everything is drawn.", func(c *compiler) {
		c.emit(func(p *Player) error { return p.dev.Finish() })
	}},
	{"ValidateDevice([&passes])", "Fails if the caps cannot draw the present state.", func(c *compiler) {
		c.emit(func(p *Player) error {
			_, err := p.dev.ValidateDevice()
			return err
		})
	}},
	{"CheckDeviceFormat(usage, resourceType, format)", "Fails if the device lacks the format.", func(c *compiler) {
		usage, kind, format := enum[d3d9.Usage](c), enum[d3d9.ResourceType](c), enum[d3d9.Format](c)
		c.emit(func(p *Player) error { return p.dev.CheckDeviceFormat(usage, kind, format) })
	}},
	{"CheckDeviceFormatConversion(from, to)", "Fails if `StretchRect` cannot convert between the formats.", func(c *compiler) {
		from, to := enum[d3d9.Format](c), enum[d3d9.Format](c)
		c.emit(func(p *Player) error { return p.dev.CheckDeviceFormatConversion(from, to) })
	}},
	{"CheckDeviceMultiSampleType(multiSample)", "Fails if the device lacks that number of samples.", func(c *compiler) {
		samples := enum[d3d9.MultisampleType](c)
		c.emit(func(p *Player) error { return p.dev.CheckDeviceMultiSampleType(samples) })
	}},
	{"Release(resource)",
		"Gives up the script's reference. What is bound lives on until it is unbound.",
		func(c *compiler) {
			n := c.object(aTexture, aSurface, aVertexBuffer, anIndexBuffer, aDeclaration, aStateBlock, aQuery, aMesh,
				aVertexShader, aPixelShader)
			c.forget(n)
			c.emit(func(p *Player) error {
				p.release(n)
				return nil
			})
		}},
}

// config takes a size and any options.
func (c *compiler) config() d3d9.Config {
	config := d3d9.Config{Width: c.int(), Height: c.int()}
	if c.more() {
		v := c.next()
		o := lang.Decode[deviceOptions](v)
		config.Format, config.DepthFormat, config.NoDepthBuffer = o.Format, o.DepthFormat, o.NoDepthBuffer
		config.MultiSample, config.VertexProcessing = o.MultiSample, o.VertexProcessing
		config.IgnoreUnusedArg1 = o.IgnoreUnusedArg1
		if o.Profile != "" {
			var err error
			config.Profile, err = caps.ParseProfile(o.Profile)
			if err != nil {
				v.Fail("%v", err)
			}
		}
	}
	return config
}
