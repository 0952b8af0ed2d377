package fetch

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/textproto"
	"strings"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
)

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
func encodeForm(r *idl.Realm, form idl.Input) (data []byte, mediaType string) {
	var encoded bytes.Buffer
	parts := multipart.NewWriter(&encoded)
	r.Check(parts.SetBoundary("----frameloopFormBoundary")) // the default is random
	for _, entry := range idl.Sequence(form, func(in idl.Input) *idl.Object { return in.Object() }) {
		name, value := entry.Get("0").String(), entry.Get("1")
		if file := blobs.Of(r, value); file != nil {
			part, err := parts.CreatePart(textproto.MIMEHeader{
				"Content-Disposition": {multipart.FileContentDisposition(name, r.Input(value).Dict().Get("name").StringOr("blob"))},
				"Content-Type":        {cmp.Or(file.Type, "application/octet-stream")},
			})
			r.Check(err)
			_, err = part.Write(file.Bytes)
			r.Check(err)
		} else {
			r.Check(parts.WriteField(name, value.String()))
		}
	}
	r.Check(parts.Close())
	return encoded.Bytes(), parts.FormDataContentType()
}

// https://fetch.spec.whatwg.org/#dom-body-formdata
func decodeForm(r *idl.Realm, data []byte, contentType string) idl.Value {
	var entries idl.Value
	switch essence, parameters, _ := mime.ParseMediaType(contentType); essence {
	case "application/x-www-form-urlencoded":
		entries = r.Engine.Internal("Query, text", "return new Query('?' + text)", r.Constructor("URLSearchParams"), textOf(r, data))
	case "multipart/form-data":
		parts, err := readParts(r, multipart.NewReader(bytes.NewReader(data), parameters["boundary"]))
		if err != nil || len(data) == 0 {
			panic(r.TypeError("Failed to fetch"))
		}
		entries = r.Engine.Array(parts...)
	default:
		panic(r.TypeError("Failed to fetch"))
	}
	return r.Engine.Internal("FormData, entries", `
		const form = new FormData();
		for (const [name, value] of entries) form.append(name, value);
		return form`, r.Constructor("FormData"), entries)
}

func readParts(r *idl.Realm, parts *multipart.Reader) (entries []idl.Value, err error) {
	for {
		part, err := parts.NextRawPart()
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		value := textOf(r, content)
		if strings.Contains(part.Header.Get("Content-Disposition"), "filename=") {
			value = blobs.NewFile(r, content, part.FileName(), cmp.Or(part.Header.Get("Content-Type"), "text/plain"))
		}
		entries = append(entries, r.Engine.Array(r.String(part.FormName()), value))
	}
}
