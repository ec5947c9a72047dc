package window

import "strings"

// otherCodes are the values of KeyboardEvent.code that do not follow from a key's name.
var otherCodes = map[Key]string{
	KeyApostrophe: "Quote", KeyGraveAccent: "Backquote", KeyMenu: "ContextMenu",
	KeyLeftBracket: "BracketLeft", KeyRightBracket: "BracketRight",
	KeyLeft: "ArrowLeft", KeyRight: "ArrowRight", KeyUp: "ArrowUp", KeyDown: "ArrowDown",
	KeyLeftShift: "ShiftLeft", KeyLeftControl: "ControlLeft", KeyLeftAlt: "AltLeft", KeyLeftSuper: "MetaLeft",
	KeyRightShift: "ShiftRight", KeyRightControl: "ControlRight", KeyRightAlt: "AltRight", KeyRightSuper: "MetaRight",
}

var keysByCode = func() map[string]Key {
	keys := map[string]Key{}
	for key, name := range keyNames {
		keys[strings.Replace(name, "Pad", "Numpad", 1)] = key
	}
	for key, code := range otherCodes {
		keys[code] = key
	}
	for key := KeyA; key <= KeyZ; key++ {
		keys["Key"+key.String()] = key
	}
	for key := Key0; key <= Key9; key++ {
		keys["Digit"+key.String()] = key
	}
	return keys
}()
