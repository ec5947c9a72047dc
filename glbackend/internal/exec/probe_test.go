package exec

import (
	"testing"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
)

func TestASoftwareDriversCacheCannotKnowTheTimedProbe(t *testing.T) {
	x := &Executor{config: Config{MeasuresCompiling: true}, features: batch.Features{Software: true}}
	seen := map[string]bool{}
	for range 4 {
		seen[x.fragmentForProbe()] = true
	}
	if len(seen) < 3 {
		t.Errorf("four probes have the shaders %v", seen)
	}
	x.config.MeasuresCompiling = false
	if got := x.fragmentForProbe(); got != probeFragment {
		t.Errorf("a probe that is not timed adds %q to the driver's cache", got)
	}
}
