package chromium

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// remoteValue is a value of the page's.
type remoteValue struct {
	Value       json.RawMessage
	Description string
}

func (v remoteValue) String() string {
	var text string
	if json.Unmarshal(v.Value, &text) == nil {
		return text
	}
	return cmp.Or(v.Description, string(v.Value))
}

type exception struct {
	Text      string
	Exception remoteValue
}

func (e exception) Error() string { return e.Text + " " + e.Exception.String() }

// Navigate opens an address, and waits until the page has loaded.
func (b *Browser) Navigate(url string) error {
	select {
	case <-b.loaded: // of an earlier page
	default:
	}
	var answer struct{ ErrorText, LoaderID string }
	if err := b.Call("Page.navigate", Params{"url": url}, &answer); err != nil {
		return err
	}
	if answer.ErrorText != "" {
		return fmt.Errorf("%s: %s", url, answer.ErrorText)
	}
	if answer.LoaderID == "" { // only the fragment differs
		return nil
	}
	select {
	case <-b.loaded:
		return nil
	case <-b.gone:
		return ErrGone
	}
}

// Eval runs JavaScript in the page, waits for it if it is a promise, and decodes its value as JSON
// into result unless that is nil.
func (b *Browser) Eval(expression string, result any) error {
	var answer struct {
		Result           remoteValue
		ExceptionDetails *exception
	}
	params := Params{"expression": expression, "awaitPromise": true, "returnByValue": true}
	if err := b.Call("Runtime.evaluate", params, &answer); err != nil {
		return err
	}
	if answer.ExceptionDetails != nil {
		return answer.ExceptionDetails
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer.Result.Value, result)
}

// Display is the screen that the page believes it is on.
type Display struct {
	Width, Height int // in CSS pixels
	Density       float64
	Phone         bool // it has touch, and obeys the viewport tag
}

// SetDisplay takes effect at once.
func (b *Browser) SetDisplay(d Display) error {
	metrics := Params{"width": d.Width, "height": d.Height, "deviceScaleFactor": d.Density, "mobile": d.Phone}
	if err := b.Call("Emulation.setDeviceMetricsOverride", metrics, nil); err != nil {
		return err
	}
	return b.Call("Emulation.setTouchEmulationEnabled", Params{"enabled": d.Phone}, nil)
}

// Screenshot returns what the page shows, as a PNG file.
func (b *Browser) Screenshot() ([]byte, error) {
	var answer struct{ Data []byte }
	err := b.Call("Page.captureScreenshot", nil, &answer)
	return answer.Data, err
}
