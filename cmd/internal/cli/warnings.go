package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
)

// Warnings wait, because after bad input they are only its consequences and would hide its one line.
var warnings struct {
	sync.Mutex
	waiting []string
	given   map[string]bool
}

// Warn gives a warning, unless it has been given already. It is printed by [Report], or when the command ends.
func Warn(message string) {
	warnings.Lock()
	defer warnings.Unlock()
	if warnings.given == nil {
		warnings.given = map[string]bool{}
	}
	if !warnings.given[message] {
		warnings.given[message] = true
		warnings.waiting = append(warnings.waiting, message)
	}
}

func takeWarnings() []string {
	warnings.Lock()
	defer warnings.Unlock()
	waiting := warnings.waiting
	warnings.waiting = nil
	return waiting
}

func printWarnings(messages []string) {
	for _, message := range messages {
		fmt.Fprintln(os.Stderr, "warning:", message)
	}
}

// GatherLoggedWarnings sends to [Warn] what a device with no hook would log. If place is not nil, it says where
// each comes from.
func GatherLoggedWarnings(place func() string) { slog.SetDefault(slog.New(warningHandler{place})) }

type warningHandler struct{ place func() string }

func (warningHandler) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn
}

func (h warningHandler) Handle(_ context.Context, record slog.Record) error {
	message := strings.TrimPrefix(record.Message, "d3d9: ")
	if h.place != nil {
		message = h.place() + ": " + message
	}
	Warn(message)
	return nil
}

func (h warningHandler) WithAttrs([]slog.Attr) slog.Handler { return h }
func (h warningHandler) WithGroup(string) slog.Handler      { return h }
