package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// verdict prints the outcome of a comparison, and returns cli.ErrFailed for a mismatch.
func verdict(result imagediff.Result) error {
	word, status := "match:", error(nil)
	if !result.Match() {
		word, status = "different:", cli.ErrFailed
	}
	_, err := fmt.Println(word, result)
	return cmp.Or(err, status)
}

// complain prints a script's failures, and returns cli.ErrFailed if there are any.
func complain(failures []script.Failure) (err error) {
	for _, failure := range failures {
		fmt.Fprintln(os.Stderr, failure)
		err = cli.ErrFailed
	}
	return err
}
