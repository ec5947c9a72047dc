package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"unicode"
)

// function is one method of the interfaces. Its types are as another package writes them.
type function struct {
	name   string
	group  string // the interface that has it
	params []param
	result string // or ""
}

type param struct{ name, kind string }

func readFunctions(path string) (all []function, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		spec, isType := node.(*ast.TypeSpec)
		if !isType {
			continue
		}
		if list, isInterface := spec.Type.(*ast.InterfaceType); isInterface {
			all = append(all, methodsOf(spec.Name.Name, list)...)
		}
	}
	return all, nil
}

func methodsOf(group string, list *ast.InterfaceType) (all []function) {
	for _, method := range list.Methods.List {
		signature, isMethod := method.Type.(*ast.FuncType)
		if !isMethod {
			continue
		}
		f := function{name: method.Names[0].Name, group: group}
		for _, field := range signature.Params.List {
			for _, name := range field.Names {
				f.params = append(f.params, param{name.Name, qualified(field.Type)})
			}
		}
		if signature.Results != nil {
			f.result = qualified(signature.Results.List[0].Type)
		}
		all = append(all, f)
	}
	return all
}

func qualified(t ast.Expr) string {
	text := types.ExprString(t)
	element := strings.TrimPrefix(text, "[]")
	if unicode.IsUpper(rune(element[0])) {
		return strings.TrimSuffix(text, element) + "glapi." + element
	}
	return text
}

// signature returns the method's name, parameters and result.
func (f function) signature() string {
	var params []string
	for _, p := range f.params {
		params = append(params, p.name+" "+p.kind)
	}
	return f.name + "(" + strings.Join(params, ", ") + ") " + f.result
}

// isName reports whether a type is that of an object's name.
func isName(kind string) bool {
	return strings.HasPrefix(kind, "glapi.") && kind != "glapi.Offset" && kind != "glapi.Sync"
}

// plural returns the C function that makes or deletes many objects, if the method stands for one.
func (f function) plural() (name string, exists bool) {
	makes, deletes := strings.HasPrefix(f.name, "Gen"), strings.HasPrefix(f.name, "Delete")
	if !makes && !deletes || f.name == "DeleteShader" || f.name == "DeleteProgram" || f.name == "DeleteSync" {
		return "", false
	}
	return strings.Replace(f.name+"s", "Querys", "Queries", 1), true
}

const imports = `"github.com/cascade9/cascade9/glbackend/internal/gl"
"github.com/cascade9/cascade9/glbackend/internal/glapi"
`
