// Package inpage lets a test that webrun runs in a browser reach the page and the browser itself.
package inpage
