// Package chromium starts a headless Chromium for tests, and drives its one page through the
// DevTools protocol. The browser can reach no host but this machine.
package chromium

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// Options says how the browser is started.
type Options struct {
	// SwiftShader draws with Chromium's own software renderer in place of the system's OpenGL.
	SwiftShader bool
	// OnConsole, if set, gets each message of the page's console, the browser's warnings about the
	// page, and each uncaught exception, which has the level "error". It must not call the browser.
	OnConsole func(level, text string)
}

// Browser is a running Chromium. Its methods may be called on any goroutine.
type Browser struct {
	options  Options
	process  *exec.Cmd
	profile  string
	stderr   bytes.Buffer
	commands *os.File
	session  string

	mutex   sync.Mutex
	lastID  int
	waiting map[int]chan message

	loaded chan struct{}
	gone   chan struct{} // closed when the browser or its page has ended
}

// Params are the arguments of a method of the protocol.
type Params map[string]any

type message struct {
	ID             int
	Method         string
	Params, Result json.RawMessage
	Error          *struct{ Message string }
}

// ErrGone is the error of a browser that has crashed or been closed.
var ErrGone = errors.New("the browser or its page has ended")

func (o Options) flags(profile string) []string {
	flags := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-first-run", "--hide-scrollbars",
		"--no-sandbox", "--disable-dev-shm-usage", // as containers need
		"--disable-background-networking", "--disable-component-update", "--disable-extensions", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
		"--disable-gpu-watchdog", "--ignore-gpu-blocklist",
	}
	if o.SwiftShader {
		return append(flags, "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "about:blank")
	}
	return append(flags, "--use-angle=gl-egl", "about:blank")
}

// Start runs the program that CHROMIUM names, or else chromium, with an empty page.
func Start(options Options) (*Browser, error) {
	program, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		return nil, fmt.Errorf("install the package chromium, or name a browser in CHROMIUM: %w", err)
	}
	b := &Browser{options: options, waiting: map[int]chan message{}, loaded: make(chan struct{}, 1), gone: make(chan struct{})}
	b.profile, err = os.MkdirTemp("", "chromium")
	if err != nil {
		return nil, err
	}
	if err := b.launch(program); err != nil {
		return nil, errors.Join(err, os.RemoveAll(b.profile))
	}
	if err := b.openPage(); err != nil {
		b.Close()
		return nil, fmt.Errorf("%s did not start: %w\n%s", program, err, b.stderr.String())
	}
	return b, nil
}

func (b *Browser) launch(program string) error {
	theirCommands, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirCommands.Close()
	answers, theirAnswers, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirAnswers.Close()
	b.commands = commands
	b.process = exec.Command(program, b.options.flags(b.profile)...)
	b.process.ExtraFiles = []*os.File{theirCommands, theirAnswers}
	b.process.Stderr, b.process.WaitDelay = &b.stderr, time.Second
	go b.listen(answers)
	return b.process.Start()
}

func (b *Browser) openPage() error {
	var target struct{ TargetID string }
	if err := b.Call("Target.createTarget", Params{"url": "about:blank"}, &target); err != nil {
		return err
	}
	var attached struct{ SessionID string }
	if err := b.Call("Target.attachToTarget", Params{"targetId": target.TargetID, "flatten": true}, &attached); err != nil {
		return err
	}
	b.session = attached.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Inspector"} {
		if err := b.Call(domain+".enable", nil, nil); err != nil {
			return err
		}
	}
	return b.Call("Emulation.setFocusEmulationEnabled", Params{"enabled": true}, nil)
}

// Close ends the browser, and deletes what it wrote.
func (b *Browser) Close() {
	b.commands.Close() // which tells it to leave
	impatience := time.AfterFunc(10*time.Second, func() { b.process.Process.Kill() })
	defer impatience.Stop()
	b.process.Wait()
	os.RemoveAll(b.profile)
}

// Call calls a method of the protocol on the page, and decodes its answer into result unless that is nil.
func (b *Browser) Call(method string, params Params, result any) error {
	answered, err := b.send(method, params)
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case <-b.gone:
		return ErrGone
	case answer := <-answered:
		if answer.Error != nil {
			return fmt.Errorf("%s: %s", method, answer.Error.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(answer.Result, result)
	}
}

func (b *Browser) send(method string, params Params) (<-chan message, error) {
	b.mutex.Lock()
	b.lastID++
	id, answered := b.lastID, make(chan message, 1)
	b.waiting[id] = answered
	b.mutex.Unlock()
	request, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Method  string `json:"method"`
		Params  Params `json:"params,omitempty"`
		Session string `json:"sessionId,omitempty"`
	}{id, method, params, b.session})
	if err == nil {
		_, err = b.commands.Write(append(request, 0))
	}
	return answered, err
}

func (b *Browser) listen(answers *os.File) {
	defer close(b.gone)
	defer answers.Close()
	for reader := bufio.NewReader(answers); ; {
		text, err := reader.ReadBytes(0)
		var m message
		if err != nil || json.Unmarshal(text[:len(text)-1], &m) != nil || m.Method == "Inspector.targetCrashed" {
			return
		}
		b.mutex.Lock()
		answered := b.waiting[m.ID]
		delete(b.waiting, m.ID)
		b.mutex.Unlock()
		if answered != nil {
			answered <- m
		} else {
			b.onEvent(m)
		}
	}
}

func (b *Browser) onEvent(m message) {
	var event struct {
		Type             string
		Args             []remoteValue
		Entry            struct{ Level, Text, URL string }
		ExceptionDetails exception
	}
	if json.Unmarshal(m.Params, &event) != nil {
		return
	}
	switch m.Method {
	case "Page.loadEventFired":
		select {
		case b.loaded <- struct{}{}:
		default:
		}
	case "Runtime.consoleAPICalled":
		var words []string
		for _, arg := range event.Args {
			words = append(words, arg.String())
		}
		b.console(event.Type, strings.Join(words, " "))
	case "Log.entryAdded":
		b.console(event.Entry.Level, event.Entry.Text+" "+event.Entry.URL)
	case "Runtime.exceptionThrown":
		b.console("error", event.ExceptionDetails.Error())
	}
}

func (b *Browser) console(level, text string) {
	if b.options.OnConsole != nil {
		b.options.OnConsole(level, text)
	}
}
