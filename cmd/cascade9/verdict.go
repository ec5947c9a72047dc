package main

import (
	"fmt"
	"os"

	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// verdict prints the outcome of a comparison, and returns cli.ErrFailed for a mismatch.
func verdict(result imagediff.Result) error {
	if !result.Match() {
		fmt.Println("different:", result)
		return cli.ErrFailed
	}
	fmt.Println("match:", result)
	return nil
}

// complain prints a script's failures, and returns cli.ErrFailed if there are any.
func complain(failures []script.Failure) (err error) {
	for _, failure := range failures {
		fmt.Fprintln(os.Stderr, failure)
		err = cli.ErrFailed
	}
	return err
}
