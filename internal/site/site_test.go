package main

import (
	"net"
	"regexp"
	"strings"
	"testing"
)

func TestEveryFileThatAPageNamesIsThere(t *testing.T) {
	s := site{}
	if err := s.addFiles(); err != nil {
		t.Fatal(err)
	}
	reference := regexp.MustCompile(`(?:src=|href=|data-program=|from |Worker\(|importScripts\(|download\()"(?:\./)?([^"]+)"`)
	found := 0
	for name, data := range s {
		if strings.HasPrefix(name, "samples/") {
			continue
		}
		for _, match := range reference.FindAllStringSubmatch(string(data), -1) {
			found++
			if s[match[1]] == nil && programs[match[1]] == "" {
				t.Errorf("%s names %s, which the site lacks", name, match[1])
			}
		}
		if markup := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|document\.write`).Find(data); markup != nil {
			t.Errorf("%s uses %s, by which a person's text could become markup", name, markup)
		}
	}
	if found == 0 {
		t.Error("no page names a file")
	}
}

func TestOnlyThisMachineIsServed(t *testing.T) {
	listener, err := listen(0)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if address := listener.Addr().(*net.TCPAddr); !address.IP.IsLoopback() {
		t.Errorf("it listens on %v", address)
	}
}
