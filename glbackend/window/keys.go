package window

import "fmt"

// Key is a place on the keyboard, named after what a US layout has there. For what a key types,
// see [Keystroke].
type Key int

// The keys. Their numbers are GLFW's.
const (
	KeyUnknown Key = 0

	KeyA Key = 65
	KeyB Key = 66
	KeyC Key = 67
	KeyD Key = 68
	KeyE Key = 69
	KeyF Key = 70
	KeyG Key = 71
	KeyH Key = 72
	KeyI Key = 73
	KeyJ Key = 74
	KeyK Key = 75
	KeyL Key = 76
	KeyM Key = 77
	KeyN Key = 78
	KeyO Key = 79
	KeyP Key = 80
	KeyQ Key = 81
	KeyR Key = 82
	KeyS Key = 83
	KeyT Key = 84
	KeyU Key = 85
	KeyV Key = 86
	KeyW Key = 87
	KeyX Key = 88
	KeyY Key = 89
	KeyZ Key = 90

	Key0 Key = 48
	Key1 Key = 49
	Key2 Key = 50
	Key3 Key = 51
	Key4 Key = 52
	Key5 Key = 53
	Key6 Key = 54
	Key7 Key = 55
	Key8 Key = 56
	Key9 Key = 57

	KeySpace        Key = 32
	KeyApostrophe   Key = 39
	KeyComma        Key = 44
	KeyMinus        Key = 45
	KeyPeriod       Key = 46
	KeySlash        Key = 47
	KeySemicolon    Key = 59
	KeyEqual        Key = 61
	KeyLeftBracket  Key = 91
	KeyBackslash    Key = 92
	KeyRightBracket Key = 93
	KeyGraveAccent  Key = 96

	KeyEscape      Key = 256
	KeyEnter       Key = 257
	KeyTab         Key = 258
	KeyBackspace   Key = 259
	KeyInsert      Key = 260
	KeyDelete      Key = 261
	KeyRight       Key = 262
	KeyLeft        Key = 263
	KeyDown        Key = 264
	KeyUp          Key = 265
	KeyPageUp      Key = 266
	KeyPageDown    Key = 267
	KeyHome        Key = 268
	KeyEnd         Key = 269
	KeyCapsLock    Key = 280
	KeyScrollLock  Key = 281
	KeyNumLock     Key = 282
	KeyPrintScreen Key = 283
	KeyPause       Key = 284
	KeyMenu        Key = 348

	KeyF1  Key = 290
	KeyF2  Key = 291
	KeyF3  Key = 292
	KeyF4  Key = 293
	KeyF5  Key = 294
	KeyF6  Key = 295
	KeyF7  Key = 296
	KeyF8  Key = 297
	KeyF9  Key = 298
	KeyF10 Key = 299
	KeyF11 Key = 300
	KeyF12 Key = 301

	KeyPad0        Key = 320
	KeyPad1        Key = 321
	KeyPad2        Key = 322
	KeyPad3        Key = 323
	KeyPad4        Key = 324
	KeyPad5        Key = 325
	KeyPad6        Key = 326
	KeyPad7        Key = 327
	KeyPad8        Key = 328
	KeyPad9        Key = 329
	KeyPadDecimal  Key = 330
	KeyPadDivide   Key = 331
	KeyPadMultiply Key = 332
	KeyPadSubtract Key = 333
	KeyPadAdd      Key = 334
	KeyPadEnter    Key = 335
	KeyPadEqual    Key = 336

	KeyLeftShift    Key = 340
	KeyLeftControl  Key = 341
	KeyLeftAlt      Key = 342
	KeyLeftSuper    Key = 343
	KeyRightShift   Key = 344
	KeyRightControl Key = 345
	KeyRightAlt     Key = 346
	KeyRightSuper   Key = 347
)

var keyNames = map[Key]string{
	KeyUnknown: "Unknown",
	KeySpace:   "Space", KeyApostrophe: "Apostrophe", KeyComma: "Comma", KeyMinus: "Minus", KeyPeriod: "Period",
	KeySlash: "Slash", KeySemicolon: "Semicolon", KeyEqual: "Equal", KeyLeftBracket: "LeftBracket",
	KeyBackslash: "Backslash", KeyRightBracket: "RightBracket", KeyGraveAccent: "GraveAccent",
	KeyEscape: "Escape", KeyEnter: "Enter", KeyTab: "Tab", KeyBackspace: "Backspace", KeyInsert: "Insert",
	KeyDelete: "Delete", KeyRight: "Right", KeyLeft: "Left", KeyDown: "Down", KeyUp: "Up", KeyPageUp: "PageUp",
	KeyPageDown: "PageDown", KeyHome: "Home", KeyEnd: "End", KeyCapsLock: "CapsLock", KeyScrollLock: "ScrollLock",
	KeyNumLock: "NumLock", KeyPrintScreen: "PrintScreen", KeyPause: "Pause", KeyMenu: "Menu",
	KeyF1: "F1", KeyF2: "F2", KeyF3: "F3", KeyF4: "F4", KeyF5: "F5", KeyF6: "F6", KeyF7: "F7", KeyF8: "F8",
	KeyF9: "F9", KeyF10: "F10", KeyF11: "F11", KeyF12: "F12",
	KeyPad0: "Pad0", KeyPad1: "Pad1", KeyPad2: "Pad2", KeyPad3: "Pad3", KeyPad4: "Pad4", KeyPad5: "Pad5",
	KeyPad6: "Pad6", KeyPad7: "Pad7", KeyPad8: "Pad8", KeyPad9: "Pad9", KeyPadDecimal: "PadDecimal",
	KeyPadDivide: "PadDivide", KeyPadMultiply: "PadMultiply", KeyPadSubtract: "PadSubtract", KeyPadAdd: "PadAdd",
	KeyPadEnter: "PadEnter", KeyPadEqual: "PadEqual",
	KeyLeftShift: "LeftShift", KeyLeftControl: "LeftControl", KeyLeftAlt: "LeftAlt", KeyLeftSuper: "LeftSuper",
	KeyRightShift: "RightShift", KeyRightControl: "RightControl", KeyRightAlt: "RightAlt",
	KeyRightSuper: "RightSuper",
}

// String returns the key's name less "Key", such as "A" or "LeftShift".
func (k Key) String() string {
	if name, ok := keyNames[k]; ok {
		return name
	}
	if k >= KeyA && k <= KeyZ || k >= Key0 && k <= Key9 {
		return string(rune(k))
	}
	return fmt.Sprintf("Key(%d)", int(k))
}

func (k Key) canType() bool { return k < KeyEscape || k >= KeyPad0 && k <= KeyPadEqual }

// Button is a mouse button.
type Button int

// The buttons.
const (
	ButtonLeft Button = iota
	ButtonRight
	ButtonMiddle
	ButtonBack
	ButtonForward
	buttonCount
)

// String returns the button's name less "Button".
func (b Button) String() string {
	if b < 0 || b >= buttonCount {
		return fmt.Sprintf("Button(%d)", int(b))
	}
	return [...]string{"Left", "Right", "Middle", "Back", "Forward"}[b]
}
