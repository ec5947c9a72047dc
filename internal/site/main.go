// Site builds the playground, the demos and the example game as a static site, and serves it to this machine alone.
// Run it inside the module, as make web does.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"strconv"
)

func main() {
	folder := flag.String("o", "out/web", "write the site to this `folder`")
	port := flag.Int("port", 8009, "serve it on this port of localhost; 0 takes any that is free")
	buildOnly := flag.Bool("build", false, "build the site and stop")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; see -help", flag.Arg(0))
	}
	if err := run(*folder, *port, *buildOnly); err != nil {
		log.Fatal(err)
	}
}

func run(folder string, port int, buildOnly bool) error {
	if buildOnly {
		return build(folder)
	}
	listener, err := listen(port) // first, since the build takes a while
	if err != nil {
		return fmt.Errorf("%w; choose another with -port", err)
	}
	defer listener.Close()
	if err := build(folder); err != nil {
		return err
	}
	fmt.Printf("The site is in %s. Open http://%v/ and stop with Ctrl+C.\n", folder, listener.Addr())
	return http.Serve(listener, serve(folder))
}

func listen(port int) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// serve has the browser check each file again, so that it never mixes two builds.
func serve(folder string) http.Handler {
	files := http.FileServer(http.Dir(folder))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})
}
