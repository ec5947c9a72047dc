package playground

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// A Lesson is a scene that teaches one thing.
type Lesson struct {
	Name     string
	Title    string
	Teaching string
	Try      string
	Script   string
}

const pictureSide = 384

// A lesson's file is named NN-name.txt. It has a line each for the title, the teaching and what to try, and then the
// script without its Target, in which a line such as "<square>" stands for a shape.
//
//go:embed lessons
var lessonFiles embed.FS

var (
	//go:embed shapes/square.d3d
	square string
	//go:embed shapes/ball.d3d
	ball string
)

// Lessons is the course, in order.
var Lessons = readLessons()

func readLessons() []Lesson {
	shapes := strings.NewReplacer("<square>\n", square, "<ball>\n", ball)
	var lessons []Lesson
	paths, _ := fs.Glob(lessonFiles, "lessons/*.txt") // embedded files are always there
	for _, file := range paths {
		data, _ := lessonFiles.ReadFile(file)
		text, _ := forTextBox(data)
		parts := strings.SplitN(text, "\n", 4)
		_, name, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".txt"), "-")
		script := fmt.Sprintf("Target(%d, %[1]d);\n", pictureSide) + shapes.Replace(parts[3])
		lessons = append(lessons, Lesson{Name: name, Title: parts[0], Teaching: parts[1], Try: parts[2], Script: script})
	}
	return lessons
}

func findLesson(name string) (Lesson, bool) {
	for _, lesson := range Lessons {
		if lesson.Name == name {
			return lesson, true
		}
	}
	return Lesson{}, false
}
