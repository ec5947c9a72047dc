package script

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
)

// compiler turns the calls that package lang reads into instructions.
type compiler struct {
	script      *Script
	memory      int64 // of the objects that are alive
	hasTarget   bool
	lastIsCheck bool

	// The call at hand.
	call   *lang.Call
	args   []lang.Value // not yet taken
	uses   []int        // the objects among those taken
	result lang.Value
}

// defaultSide is that of the device of a script with no Target.
const defaultSide = 512

func compile(name string, src []byte, locate locator) (*Script, error) {
	s := &Script{name: name, locate: locate, objects: slices.Clone(firstObjects), frameStart: -1}
	s.config = d3d9.Config{Width: defaultSide, Height: defaultSide}
	if err := lang.Run(src, &compiler{script: s}, firstNames); err != nil {
		return nil, Failure{Position: s.position(err.Place), Kind: Mistake, Message: err.Message}
	}
	if s.frameStart < 0 || s.frameEnd <= s.frameStart {
		s.frameStart, s.frameEnd = len(s.instructions), len(s.instructions)
	}
	return s, nil
}

// call is an entry of the table that binding, suggestions and the reference all come from.
type call struct {
	// signature names the parameters. Those in square brackets may be left out, and "..."
	// repeats the one before it.
	signature string
	doc       string
	compile   func(c *compiler)
}

// callGroups is the table, by section of the reference.
var callGroups = []struct {
	title string
	calls []call
}{
	{"The device", deviceCalls},
	{"States", stateCalls},
	{"Drawing", drawCalls},
	{"Textures", textureCalls},
	{"Surfaces", surfaceCalls},
	{"Buffers and declarations", bufferCalls},
	{"Shaders", shaderCalls},
	{"Meshes", meshCalls},
	{"State blocks and queries", blockCalls},
	{"Checks", checkCalls},
}

// binding is a call with its signature taken apart.
type binding struct {
	call
	least, most int
	gives       bool // the signature starts with "name = "
	onTexture   bool // its first parameter is a texture
}

var bindings = func() map[string]*binding {
	all := map[string]*binding{}
	for _, group := range callGroups {
		for _, c := range group.calls {
			b := &binding{call: c}
			head, list, _ := strings.Cut(strings.TrimSuffix(c.signature, ")"), "(")
			_, name, gives := strings.Cut(head, " = ")
			if gives {
				head, b.gives = name, true
			}
			for parameter := range strings.SplitSeq(list, ", ") {
				switch {
				case parameter == "...":
					b.most = math.MaxInt
				case strings.HasPrefix(parameter, "["):
					b.most++
				case parameter != "":
					b.least, b.most = b.least+1, b.most+1
				}
			}
			b.onTexture = strings.HasPrefix(list, "texture")
			all[head] = b
		}
	}
	return all
}()

func (c *compiler) Has(name string) bool { return bindings[name] != nil }

func (c *compiler) Names() iter.Seq[string] { return maps.Keys(bindings) }

func (c *compiler) Compile(call *lang.Call) lang.Value {
	b, args := bindings[call.Name], call.Args
	if b.gives && len(args) > 0 {
		args = takeOutput(call, b)
	}
	if call.Receiver.Kind == lang.Object && (len(args) < b.least || takesReceiver(call, b)) {
		args = slices.Concat([]lang.Value{call.Receiver}, args)
	}
	if len(args) < b.least || len(args) > b.most {
		_, signature, _ := strings.Cut(b.signature, call.Name)
		call.Fail("%s%s cannot take %s", call.Name, signature, lang.Plural(len(args), "argument"))
	}
	c.call, c.args, c.uses, c.result = call, args, nil, lang.Value{}
	before := len(c.script.instructions)
	b.compile(c)
	c.result.Called = len(c.script.instructions) > before
	return c.result
}

// takesReceiver reports whether a call has room for its receiver, and lacks the resource that must come first.
func takesReceiver(call *lang.Call, b *binding) bool {
	return b.onTexture && len(call.Args) < b.most && call.Args[0].Kind != lang.Object
}

// takeOutput lets a call that makes something end as in C++, with &name and perhaps a NULL. It
// returns the other arguments.
func takeOutput(call *lang.Call, b *binding) []lang.Value {
	args := call.Args
	n := len(args)
	if n >= 2 && args[n-1].IsNull() && args[n-2].IsAddress() {
		args = args[:n-1]
	}
	given := len(args) - 1
	if call.Receiver.Kind == lang.Object {
		given++
	}
	last := args[len(args)-1]
	if !last.IsAddress() || given < b.least || b.most == math.MaxInt {
		return call.Args
	}
	call.Output = last
	return args[:len(args)-1]
}

func (c *compiler) EndStatement(statement lang.Value) {
	c.script.memory = max(c.script.memory, c.memory)
	if c.memory > maxResourceBytes {
		statement.Fail("%v", errTooMuchMemory)
	}
}

func (c *compiler) add(in instruction) {
	s := c.script
	s.instructions = append(s.instructions, in)
	s.places = append(s.places, c.call.Place)
	c.lastIsCheck = false
}

// emit adds an action, which runs only if the objects among the call's arguments were made.
func (c *compiler) emit(do action) {
	c.addAction(opAction, c.guarded(do))
}

func (c *compiler) addAction(op opcode, do action) {
	c.add(instruction{op: op, value: uint32(len(c.script.actions))})
	c.script.actions = append(c.script.actions, do)
}

func (c *compiler) guarded(do action) action {
	uses := c.uses
	if len(uses) == 0 {
		return do
	}
	return func(p *Player) error {
		for _, n := range uses {
			if !p.resources[n].made {
				o := p.script.objects[n]
				return fmt.Errorf("line %d did not make %s for this call", o.line, o.kind)
			}
		}
		return do(p)
	}
}

// create adds an action that makes the call's result.
func (c *compiler) create(o object, build func(p *Player) (resource, error)) {
	n := len(c.script.objects)
	o.line = c.call.Place.Line
	o.made = len(c.script.instructions)
	c.script.objects = append(c.script.objects, o)
	c.memory += o.bytes
	c.result = lang.NewObject(n)
	c.emit(func(p *Player) error {
		p.discard(n) // from the frame before
		r, err := build(p)
		if err == nil {
			r.made = true
			p.resources[n] = r
			p.loadedBytes += r.loadedBytes
		}
		return err
	})
}

// forget stops counting an object's memory.
func (c *compiler) forget(n int) {
	c.memory -= c.script.objects[n].bytes
	c.script.objects[n].bytes = 0
}
