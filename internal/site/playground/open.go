package playground

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/hostfile"
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }
func isScript(name string) bool    { return extension(name) == ".d3d" }

func isModel(name string) bool {
	return slices.Contains([]string{".x", ".gltf", ".glb", ".obj"}, extension(name))
}

func hasModel(scene Scene) bool { return strings.Contains(scene.Script, "LoadMesh") }

// Open returns the scene to show once files have been dropped and added: a script among them, or else a model, or else
// a texture. Files that the present scene may be waiting for leave it as it is.
func (p *Playground) Open(present Scene, dropped []string) (Scene, error) {
	var names []string
	for _, name := range dropped {
		if p.files[scriptName(name)] != nil {
			names = append(names, scriptName(name))
		}
	}
	if len(names) == 0 {
		return Scene{}, errors.New("no file was dropped")
	}
	script := slices.IndexFunc(names, isScript)
	model := slices.IndexFunc(names, isModel)
	picture := slices.IndexFunc(names, hostfile.IsPicture)
	isNamed := func(name string) bool {
		return strings.Contains(strings.ToLower(present.Script), strings.ToLower(quote(name)))
	}

	var text string
	var err error
	switch {
	case script >= 0:
		text, err = forTextBox(p.files[names[script]].Data)
	case slices.ContainsFunc(names, isNamed):
		return present, nil
	case model >= 0:
		text, err = p.showModel(names[model])
	case hasModel(present):
		return present, nil
	case picture >= 0:
		text, err = p.showTexture(names[picture])
	default:
		err = fmt.Errorf("%s is not a script (.d3d), a model (.x, .gltf, .glb, .obj) or a texture "+
			"(.dds, .png, .jpg, .tga, .bmp)", names[0])
	}
	return Scene{Script: text}, err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// forTextBox returns a script's file as a text box would hold it.
func forTextBox(file []byte) (string, error) {
	if len(file) > maxScriptBytes {
		return "", errTooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	return lineEnds.Replace(string(text)), err
}

const textureScript = `Target(%d, %d);

SetTexture(0, %s);
SetSamplerState(0, D3DSAMP_MAGFILTER, D3DTEXF_POINT);
SetSamplerState(0, D3DSAMP_MINFILTER, D3DTEXF_LINEAR);
SetSamplerState(0, D3DSAMP_MIPFILTER, D3DTEXF_LINEAR);
SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_SELECTARG1);
`

const cubeStage = "SetTextureStageState(0, D3DTSS_TEXCOORDINDEX, D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR);\n"

// showTexture puts a cube map on a mirror ball, and any other texture on a rectangle of its shape.
func (p *Playground) showTexture(name string) (string, error) {
	info, err := d3dx.ReadImageInfo(p.files, name)
	if err != nil {
		return "", err
	}
	side := max(info.Width, info.Height)
	width, height := max(info.Width*pictureSide/side, 1), max(info.Height*pictureSide/side, 1)
	text := fmt.Sprintf(textureScript, width, height, loadTexture(name))
	if info.ResourceType == d3d9.RTYPE_CUBETEXTURE {
		return text + cubeStage + ball, nil
	}
	return text + square, nil
}

const modelScript = `Target(%d, %[1]d);
Clear(0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, 0xff5a6678, 1, 0);

// Change these to turn the model, and to move through its animation.
turn = RotationY(0.6) * RotationX(-0.3);
seconds = 0.0;

model = LoadMesh(%s);
fit = Translation(%#g, %#g, %#g) * Scaling(%#g, %#[6]g, %#[6]g);
SetTransform(D3DTS_WORLD, fit * turn);
SetTransform(D3DTS_VIEW, Translation(0, 0, 4));
SetTransform(D3DTS_PROJECTION, PerspectiveFovLH(0.48, 1, 2, 6));

SetLight(0, {.Type = D3DLIGHT_DIRECTIONAL, .Diffuse = {0.9, 0.9, 0.85, 1}, .Direction = {0.4, -0.6, 0.7}});
SetLight(1, {.Type = D3DLIGHT_DIRECTIONAL, .Diffuse = {0.3, 0.35, 0.4, 1}, .Direction = {-0.7, 0.3, 0.5}});
LightEnable(0, TRUE);
LightEnable(1, TRUE);
SetRenderState(D3DRS_AMBIENT, 0xff404040);

// The model gives stage 0 its texture. The later stages are yours.
SetSamplerState(0, D3DSAMP_MAGFILTER, D3DTEXF_LINEAR);
SetSamplerState(0, D3DSAMP_MINFILTER, D3DTEXF_LINEAR);
SetSamplerState(0, D3DSAMP_MIPFILTER, D3DTEXF_LINEAR);

DrawMesh(model, seconds);
`

// showModel frames a model as it is at the start of its first animation.
func (p *Playground) showModel(name string) (string, error) {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 1, Height: 1, OnWarning: ignoreWarning})
	if err != nil {
		return "", err
	}
	defer dev.Close()
	model, err := d3dx.LoadModel(dev, p.files, name, nil)
	if err != nil {
		return "", err
	}
	clip, err := model.Clip("")
	if err != nil {
		return "", err
	}
	pose := model.Skeleton().NewPose()
	pose.Sample(clip, 0)
	bounds, err := model.Bounds(pose)
	if err != nil {
		return "", err
	}
	if bounds.Empty() || !(bounds.Radius() > 0) {
		return "", fmt.Errorf("%s has nothing to draw", name)
	}
	center := bounds.Center()
	return fmt.Sprintf(modelScript, pictureSide, quote(name), -center.X(), -center.Y(), -center.Z(), 1/bounds.Radius()), nil
}
