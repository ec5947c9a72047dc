package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Progress returns a bar of so many steps on standard error, which is hidden unless that is a
// terminal. The bar erases itself after the last step.
func Progress(label string, steps int) *progressbar.ProgressBar {
	stat, err := os.Stderr.Stat()
	return progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(err == nil && stat.Mode()&os.ModeCharDevice != 0),
		progressbar.OptionSetDescription(label),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}
