package main

import (
	"fmt"
	"strings"
)

func fakeFile(functions []function) string {
	var out strings.Builder
	fmt.Fprintf(&out, "package fake\n\nimport (\n%s)\n", imports)
	for _, f := range functions {
		args := []string{fmt.Sprintf("%q", f.name)}
		for _, p := range f.params {
			args = append(args, p.name)
		}
		body := fmt.Sprintf("l.note(%s)", strings.Join(args, ", "))
		switch {
		case isName(f.result) || f.result == "glapi.Sync":
			body += fmt.Sprintf("\nreturn %s(l.create())", f.result)
		case strings.HasPrefix(f.name, "Delete"):
			body += fmt.Sprintf("\nl.delete(uint32(%s))", f.params[0].name)
		case f.result != "":
			body += fmt.Sprintf("\nvar zero %s\nreturn zero", f.result)
		}
		fmt.Fprintf(&out, "\nfunc (l *log) %s {\n%s\n}\n", f.signature(), body)
	}
	return out.String()
}
