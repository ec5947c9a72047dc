package window

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Key is a place on the keyboard, named after what a US layout has there. For what a key types,
// see [Keystroke].
type Key int

// The keys.
const (
	KeyUnknown Key = 0

	KeyA = Key(glfw.KeyA)
	KeyB = Key(glfw.KeyB)
	KeyC = Key(glfw.KeyC)
	KeyD = Key(glfw.KeyD)
	KeyE = Key(glfw.KeyE)
	KeyF = Key(glfw.KeyF)
	KeyG = Key(glfw.KeyG)
	KeyH = Key(glfw.KeyH)
	KeyI = Key(glfw.KeyI)
	KeyJ = Key(glfw.KeyJ)
	KeyK = Key(glfw.KeyK)
	KeyL = Key(glfw.KeyL)
	KeyM = Key(glfw.KeyM)
	KeyN = Key(glfw.KeyN)
	KeyO = Key(glfw.KeyO)
	KeyP = Key(glfw.KeyP)
	KeyQ = Key(glfw.KeyQ)
	KeyR = Key(glfw.KeyR)
	KeyS = Key(glfw.KeyS)
	KeyT = Key(glfw.KeyT)
	KeyU = Key(glfw.KeyU)
	KeyV = Key(glfw.KeyV)
	KeyW = Key(glfw.KeyW)
	KeyX = Key(glfw.KeyX)
	KeyY = Key(glfw.KeyY)
	KeyZ = Key(glfw.KeyZ)

	Key0 = Key(glfw.Key0)
	Key1 = Key(glfw.Key1)
	Key2 = Key(glfw.Key2)
	Key3 = Key(glfw.Key3)
	Key4 = Key(glfw.Key4)
	Key5 = Key(glfw.Key5)
	Key6 = Key(glfw.Key6)
	Key7 = Key(glfw.Key7)
	Key8 = Key(glfw.Key8)
	Key9 = Key(glfw.Key9)

	KeySpace        = Key(glfw.KeySpace)
	KeyApostrophe   = Key(glfw.KeyApostrophe)
	KeyComma        = Key(glfw.KeyComma)
	KeyMinus        = Key(glfw.KeyMinus)
	KeyPeriod       = Key(glfw.KeyPeriod)
	KeySlash        = Key(glfw.KeySlash)
	KeySemicolon    = Key(glfw.KeySemicolon)
	KeyEqual        = Key(glfw.KeyEqual)
	KeyLeftBracket  = Key(glfw.KeyLeftBracket)
	KeyBackslash    = Key(glfw.KeyBackslash)
	KeyRightBracket = Key(glfw.KeyRightBracket)
	KeyGraveAccent  = Key(glfw.KeyGraveAccent)

	KeyEscape      = Key(glfw.KeyEscape)
	KeyEnter       = Key(glfw.KeyEnter)
	KeyTab         = Key(glfw.KeyTab)
	KeyBackspace   = Key(glfw.KeyBackspace)
	KeyInsert      = Key(glfw.KeyInsert)
	KeyDelete      = Key(glfw.KeyDelete)
	KeyRight       = Key(glfw.KeyRight)
	KeyLeft        = Key(glfw.KeyLeft)
	KeyDown        = Key(glfw.KeyDown)
	KeyUp          = Key(glfw.KeyUp)
	KeyPageUp      = Key(glfw.KeyPageUp)
	KeyPageDown    = Key(glfw.KeyPageDown)
	KeyHome        = Key(glfw.KeyHome)
	KeyEnd         = Key(glfw.KeyEnd)
	KeyCapsLock    = Key(glfw.KeyCapsLock)
	KeyScrollLock  = Key(glfw.KeyScrollLock)
	KeyNumLock     = Key(glfw.KeyNumLock)
	KeyPrintScreen = Key(glfw.KeyPrintScreen)
	KeyPause       = Key(glfw.KeyPause)
	KeyMenu        = Key(glfw.KeyMenu)

	KeyF1  = Key(glfw.KeyF1)
	KeyF2  = Key(glfw.KeyF2)
	KeyF3  = Key(glfw.KeyF3)
	KeyF4  = Key(glfw.KeyF4)
	KeyF5  = Key(glfw.KeyF5)
	KeyF6  = Key(glfw.KeyF6)
	KeyF7  = Key(glfw.KeyF7)
	KeyF8  = Key(glfw.KeyF8)
	KeyF9  = Key(glfw.KeyF9)
	KeyF10 = Key(glfw.KeyF10)
	KeyF11 = Key(glfw.KeyF11)
	KeyF12 = Key(glfw.KeyF12)

	KeyPad0        = Key(glfw.KeyKP0)
	KeyPad1        = Key(glfw.KeyKP1)
	KeyPad2        = Key(glfw.KeyKP2)
	KeyPad3        = Key(glfw.KeyKP3)
	KeyPad4        = Key(glfw.KeyKP4)
	KeyPad5        = Key(glfw.KeyKP5)
	KeyPad6        = Key(glfw.KeyKP6)
	KeyPad7        = Key(glfw.KeyKP7)
	KeyPad8        = Key(glfw.KeyKP8)
	KeyPad9        = Key(glfw.KeyKP9)
	KeyPadDecimal  = Key(glfw.KeyKPDecimal)
	KeyPadDivide   = Key(glfw.KeyKPDivide)
	KeyPadMultiply = Key(glfw.KeyKPMultiply)
	KeyPadSubtract = Key(glfw.KeyKPSubtract)
	KeyPadAdd      = Key(glfw.KeyKPAdd)
	KeyPadEnter    = Key(glfw.KeyKPEnter)
	KeyPadEqual    = Key(glfw.KeyKPEqual)

	KeyLeftShift    = Key(glfw.KeyLeftShift)
	KeyLeftControl  = Key(glfw.KeyLeftControl)
	KeyLeftAlt      = Key(glfw.KeyLeftAlt)
	KeyLeftSuper    = Key(glfw.KeyLeftSuper)
	KeyRightShift   = Key(glfw.KeyRightShift)
	KeyRightControl = Key(glfw.KeyRightControl)
	KeyRightAlt     = Key(glfw.KeyRightAlt)
	KeyRightSuper   = Key(glfw.KeyRightSuper)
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
