package exec

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
)

// driverFacts is what only the executor needs to know of a driver.
type driverFacts struct {
	debugOutput, resetStatus, clipControl bool
	binaryFormats                         []int32 // giving GL another is an error

	// persistentMapping lets buffers stay mapped. A host's never do, since it may destroy its context at any time.
	persistentMapping bool
	// rawBlits says that a blit converts sRGB only if FRAMEBUFFER_SRGB is on, as from OpenGL 4.4.
	rawBlits bool
	llvmpipe bool
}

func (x *Executor) integer(name gl.Enum) int {
	x.numbers[0] = 0
	x.gl.GetIntegerv(name, x.numbers[:])
	return int(x.numbers[0])
}

// The limits of Direct3D's best cards. A layer's number must also fit a byte.
const (
	largestTexture = 8192
	largestVolume  = 512
	mostLayers     = 256
)

func (x *Executor) detect() error {
	version, renderer := x.gl.GetString(gl.VERSION), x.gl.GetString(gl.RENDERER)
	if version == "" {
		return errors.New("no OpenGL context is current on this thread")
	}
	f := &x.features
	f.Name, f.WebGL = renderer+", OpenGL "+version, strings.HasPrefix(version, "WebGL")
	number := 10*x.integer(gl.MAJOR_VERSION) + x.integer(gl.MINOR_VERSION)
	if f.WebGL {
		f.Name = renderer + ", " + version
	} else if number < 33 {
		return fmt.Errorf("OpenGL 3.3 is needed, and %s has %s", renderer, version)
	}
	f.TextureSize = min(largestTexture,
		x.integer(gl.MAX_TEXTURE_SIZE), x.integer(gl.MAX_RENDERBUFFER_SIZE), x.integer(gl.MAX_CUBE_MAP_TEXTURE_SIZE))
	f.VolumeSize = min(largestVolume, x.integer(gl.MAX_3D_TEXTURE_SIZE))
	f.ArrayLayers = min(mostLayers, x.integer(gl.MAX_ARRAY_TEXTURE_LAYERS))
	f.UniformAlignment = max(16, x.integer(gl.UNIFORM_BUFFER_OFFSET_ALIGNMENT))
	f.Software = strings.Contains(renderer, "llvmpipe") || strings.Contains(renderer, "softpipe") || strings.Contains(renderer, "SwiftShader")
	x.driver.llvmpipe = strings.Contains(renderer, "llvmpipe")
	x.detectExtensions()
	return nil
}

func (x *Executor) detectExtensions() {
	has := map[string]bool{}
	for i := range x.integer(gl.NUM_EXTENSIONS) {
		has[x.gl.GetStringi(gl.EXTENSIONS, uint32(i))] = true
	}
	f, d, wanted := &x.features, &x.driver, !x.config.NoExtensions
	d.resetStatus, d.debugOutput, d.clipControl = has["GL_ARB_robustness"], has["GL_KHR_debug"], has["GL_ARB_clip_control"]
	f.Unorm16 = !f.WebGL || wanted && has["EXT_texture_norm16"]
	if f.WebGL {
		f.Lacks = driver.Lacks{
			OcclusionQueries:  true,
			MultisampleSwitch: true,
			FloatTargets:      !has["EXT_color_buffer_float"],
			FloatBlending:     !has["EXT_float_blend"],
			IndependentMasks:  !has["OES_draw_buffers_indexed"],
		}
		f.UnfilteredFloats = !wanted || !has["OES_texture_float_linear"]
	}
	// NVIDIA's driver gives the version that it was asked for, so a feature of 4.4 stands for that version.
	d.rawBlits = has["GL_ARB_buffer_storage"]
	d.persistentMapping = wanted && has["GL_ARB_buffer_storage"] && !x.config.Borrowed
	f.S3TC = wanted && has["GL_EXT_texture_compression_s3tc"] && has["GL_EXT_texture_sRGB"]
	if wanted && has["GL_ARB_get_program_binary"] && x.integer(gl.NUM_PROGRAM_BINARY_FORMATS) > 0 {
		d.binaryFormats = make([]int32, x.integer(gl.NUM_PROGRAM_BINARY_FORMATS))
		x.gl.GetIntegerv(gl.PROGRAM_BINARY_FORMATS, d.binaryFormats)
		f.Binaries = true
	}
}

// sampleCounts returns those that the driver gives exactly, and not by rounding up.
func (x *Executor) sampleCounts() (counts []int) {
	const mostSamples = 8
	for samples := 2; samples <= min(mostSamples, x.integer(gl.MAX_SAMPLES)); samples *= 2 {
		t := &texture{Storage: batch.Storage{Target: gl.RENDERBUFFER, Format: gl.RGBA8, Width: 1, Height: 1, Samples: samples}}
		x.allocate(t)
		x.gl.GetRenderbufferParameteriv(gl.RENDERBUFFER, gl.RENDERBUFFER_SAMPLES, x.numbers[:])
		if int(x.numbers[0]) == samples {
			counts = append(counts, samples)
		}
		x.deleteTexture(t)
	}
	return counts
}
