// Web builds the site, and serves it on this machine. With -o it writes the static site instead.
// It needs npm, for the editor. See docs/site.md.
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"
)

func main() {
	if tool, ok := asToolWrapper(); ok {
		os.Exit(runTool(tool))
	}
	out := flag.String("o", "", "write the site into this `folder`, and do not serve it")
	address := flag.String("addr", "localhost:8080", "serve the site at this `address`")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*out, *address); err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func run(out, address string) error {
	if out == "" {
		return serve(address)
	}
	if err := checkFolder(out); err != nil {
		return err
	}
	built, err := build()
	if err != nil {
		return err
	}
	return built.write(out)
}

func serve(address string) error {
	listener, err := net.Listen("tcp", address) // first, so that a port in use costs no build
	if err != nil {
		return fmt.Errorf("%w (-addr chooses another address)", err)
	}
	built, err := build()
	if err != nil {
		return err
	}
	fmt.Printf("The site is at http://%s/\n", listener.Addr())
	return (&http.Server{Handler: http.FileServerFS(built.files), ReadHeaderTimeout: time.Minute}).Serve(listener)
}
