// Package facts describes models, textures and devices, as text or as JSON.
package facts

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"text/tabwriter"
)

// WriteJSON writes a struct as one line.
func WriteJSON(w io.Writer, facts any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(facts)
}

// WriteText writes a struct's fields under the names that they have in JSON: a line for each, or for
// each element of a slice.
func WriteText(w io.Writer, facts any) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	value := reflect.ValueOf(facts)
	for _, field := range reflect.VisibleFields(value.Type()) {
		if field.Anonymous {
			continue
		}
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" {
			name = field.Name
		}
		content := value.FieldByIndex(field.Index)
		if content.Kind() != reflect.Slice {
			fmt.Fprintf(table, "%s:\t%v\n", name, content)
			continue
		}
		for _, element := range content.Seq2() {
			fmt.Fprintf(table, "%s:\t%v\n", name, element)
		}
	}
	return table.Flush()
}
