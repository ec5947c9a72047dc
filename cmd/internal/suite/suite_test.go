package suite

import (
	"slices"
	"testing"

	"github.com/cascade9/cascade9/cmd/internal/backend"
)

func TestAFailureOfOneRendererNamesIt(t *testing.T) {
	r := Runner{Backends: []backend.Name{backend.Ref, backend.GL}}
	got := r.attribute([][]string{{"line 1", "line 2"}, {"line 2", "line 3"}})
	if want := []string{"line 1 [ref]", "line 2", "line 3 [gl]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
