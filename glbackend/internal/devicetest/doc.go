// Package devicetest holds only tests. They put a device's surfaces, copies, formats, buffers and
// queries through both renderers against pixels worked out from formulas, and try to break them
// with random calls.
package devicetest
