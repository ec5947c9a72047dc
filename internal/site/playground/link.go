package playground

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"io"
	"net/url"
	"strconv"
	"strings"
)

var errDamagedLink = errors.New("the script in this link is damaged: perhaps the link was cut short")

const pixelFormat = "%d.%d"

// Link returns what follows # in the address of a scene. An unchanged lesson needs only its name.
func Link(scene Scene) string {
	values := url.Values{}
	lesson, isLesson := findLesson(scene.Lesson)
	if isLesson {
		values.Set("lesson", lesson.Name)
	}
	if !isLesson || scene.Script != lesson.Script {
		values.Set("script", pack(scene.Script))
	}
	if scene.Draw > 0 {
		values.Set("draw", strconv.Itoa(scene.Draw))
	}
	if scene.Pixel != nil {
		values.Set("pixel", fmt.Sprintf(pixelFormat, scene.Pixel.X, scene.Pixel.Y))
	}
	return values.Encode()
}

// FollowLink is the reverse of [Link]. A link that names nothing gives the first lesson.
func FollowLink(link string) (Scene, error) {
	values, err := url.ParseQuery(link)
	if err != nil {
		return Scene{}, errDamagedLink
	}
	lesson, isLesson := findLesson(values.Get("lesson"))
	scene := Scene{Lesson: lesson.Name, Script: lesson.Script}
	switch {
	case values.Has("script"):
		scene.Script, err = unpack(values.Get("script"))
	case values.Has("lesson") && !isLesson:
		err = fmt.Errorf("there is no lesson %q", values.Get("lesson"))
	case !isLesson:
		scene = Scene{Lesson: Lessons[0].Name, Script: Lessons[0].Script}
	}
	if err != nil {
		return Scene{}, err
	}
	scene.Draw, _ = strconv.Atoi(values.Get("draw")) // without one, it is the last
	var pixel image.Point
	if _, err := fmt.Sscanf(values.Get("pixel"), pixelFormat, &pixel.X, &pixel.Y); err == nil {
		scene.Pixel = &pixel
	}
	return scene, nil
}

func pack(text string) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed) // a buffer takes any write
	io.WriteString(w, text)
	w.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func unpack(packed string) (string, error) {
	r, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed)))
	if err != nil {
		return "", errDamagedLink
	}
	text, err := io.ReadAll(io.LimitReader(r, maxScriptBytes+1))
	if err != nil {
		return "", errDamagedLink
	}
	return forTextBox(text)
}
