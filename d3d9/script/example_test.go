package script_test

import (
	"fmt"
	"log"
	"os"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
)

func Example() {
	src := `Target(4, 4);
Clear(0, NULL, D3DCLEAR_TARGET, D3DCOLOR_XRGB(255, 128, 0), 1.0f, 0);
ExpectRGB(0, 0, 0xff8000, 0);
ExpectRGB(1, 1, 0xff0000, 2);`

	s, err := script.Parse("orange.d3d", []byte(src), nil)
	if err != nil {
		log.Fatal(err)
	}
	dev, err := d3d9.CreateDevice(ref.Renderer(), s.Config())
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	result := s.Play(dev)
	for _, failure := range result.Failures {
		fmt.Println(failure)
	}
	fmt.Println(result.Checks, "checks")
	// Output:
	// orange.d3d:4:1: at (1, 1) expected 0xff0000 within 2, got 0xff8000
	// 2 checks
}

func ExampleParse() {
	_, err := script.Parse("typo.d3d", []byte("SetRenderState(D3DRS_LIGTHING, FALSE);"), nil)
	fmt.Println(err)
	// Output: typo.d3d:1:16: unknown name D3DRS_LIGTHING; did you mean D3DRS_LIGHTING?
}

func drawFrame(dev *d3d9.Device) {
	dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, d3d9.XRGB(0, 0, 64), 1, 0)
	dev.SetFVF(d3d9.FVF_XYZ)
	dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, 1, d3d9.Bytes([]float32{0, 0, 0.5}), 12)
}

func ExampleCapture() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 48})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	dev.SetRenderStateBool(d3d9.RS_LIGHTING, false)

	recorder := script.Capture(dev)
	recorder.Title = "One white point."
	drawFrame(dev)
	recording, err := recorder.Stop()
	if err != nil {
		log.Fatal(err)
	}
	recording.WriteTo(os.Stdout)
	// Output:
	// // One white point.
	// // A frame captured from Cascade9 reference, in version 1 of the script format.
	// Target(64, 48);
	// defaults = CreateStateBlock(D3DSBT_ALL);
	//
	// BeginScene();
	// Apply(defaults);
	// Clear(0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, 0xff000040, 1, 0);
	// SetRenderState(D3DRS_LIGHTING, FALSE);
	// SetFVF(D3DFVF_XYZ);
	// DrawPrimitiveUP(D3DPT_POINTLIST, 1, {0, 0, 0.5}, 12);
	// EndScene();
}
