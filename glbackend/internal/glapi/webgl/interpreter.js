// Runs command buffers. This is the body of a function of gl, and follows commands_gen.js.

// What the commands read their arguments with.
let uints, ints, floats, at;
const uint = () => uints[at++];
const int = () => ints[at++];
const float = () => floats[at++];
const bool = () => uint() !== 0;
const text = () => new TextDecoder().decode(array(Uint8Array));

function array(Type) {
	const size = uint();
	const start = 4 * at;
	at += Math.ceil(size / 4);
	return new Type(uints.buffer, start, size / Type.BYTES_PER_ELEMENT);
}

const outputs = [];

function output(Type) {
	const values = new Type(uint());
	outputs.push(new Uint8Array(values.buffer));
	return values;
}

const objects = [null]; // by name
const object = () => objects[uint()];

function keep(name, made) {
	objects[name] = made;
}

function take(name) {
	const taken = objects[name];
	objects[name] = null;
	return taken;
}

// WebGL wants pixels in an array of their own type.
const pixelArrays = {
	[gl.UNSIGNED_BYTE]: Uint8Array,
	[gl.UNSIGNED_SHORT]: Uint16Array,
	[gl.INT]: Int32Array,
	[gl.UNSIGNED_INT_24_8]: Uint32Array,
	[gl.FLOAT]: Float32Array,
};

// withPixels adapts a method whose last arguments are a type and bytes.
const withPixels = (method) => (...args) => {
	const bytes = args.pop();
	const Type = pixelArrays[args.at(-1)];
	const count = bytes.length / Type.BYTES_PER_ELEMENT;
	gl[method](...args, count === 0 ? null : new Type(bytes.buffer, bytes.byteOffset, count));
};

// withoutSize adapts a method whose last arguments are a size and bytes.
const withoutSize = (method) => (...args) => gl[method](...args.slice(0, -2), args.at(-1));

const intoLog = (method) => (subject, size, length, log) => {
	length[0] = new TextEncoder().encodeInto(gl[method](subject) ?? "", log).written;
};

const WANTED_EXTENSIONS = [
	"EXT_color_buffer_float", "EXT_float_blend", "EXT_texture_norm16", "OES_draw_buffers_indexed", "OES_texture_float_linear",
];
const MAJOR_VERSION = 0x821b, MINOR_VERSION = 0x821c, NUM_EXTENSIONS = 0x821d;

let extensions, indexedBuffers;
let lost = false; // for good, since a restored context has none of the objects
let programInUse = null;
const uniforms = new WeakMap(); // of each program, by the number that stands for a location

const isLost = () => lost || gl.isContextLost();

// The functions that differ from OpenGL's in more than their spelling.
const adapted = {
	getError: () => (isLost() ? gl.CONTEXT_LOST_WEBGL : gl.getError()),
	getIntegerv(name, values) {
		const absent = { [MAJOR_VERSION]: 3, [MINOR_VERSION]: 0, [NUM_EXTENSIONS]: extensions.length };
		values[0] = absent[name] ?? gl.getParameter(name);
	},
	getString(name) {
		const unmasked = name === gl.RENDERER && gl.getExtension("WEBGL_debug_renderer_info");
		return gl.getParameter(unmasked ? unmasked.UNMASKED_RENDERER_WEBGL : name);
	},
	getStringi: (name, index) => extensions[index],
	colorMaski: (...args) => indexedBuffers?.colorMaskiOES(...args),
	bufferData: (target, size, data, usage) => gl.bufferData(target, data.length > 0 ? data : size, usage),
	bufferSubData: (target, offset, size, data) => gl.bufferSubData(target, offset, data),
	texImage2D: withPixels("texImage2D"),
	texImage3D: withPixels("texImage3D"),
	texSubImage2D: withPixels("texSubImage2D"),
	texSubImage3D: withPixels("texSubImage3D"),
	compressedTexSubImage2D: withoutSize("compressedTexSubImage2D"),
	compressedTexSubImage3D: withoutSize("compressedTexSubImage3D"),
	readPixels: withPixels("readPixels"),
	drawBuffers: (count, buffers) => gl.drawBuffers(buffers),
	getRenderbufferParameteriv(target, name, values) {
		values[0] = gl.getRenderbufferParameter(target, name);
	},
	getProgramiv(program, name, values) {
		values[0] = gl.getProgramParameter(program, name);
	},
	getShaderInfoLog: intoLog("getShaderInfoLog"),
	getProgramInfoLog: intoLog("getProgramInfoLog"),
	useProgram(program) {
		programInUse = program;
		gl.useProgram(program);
	},
	getUniformLocation(program, name) {
		const location = gl.getUniformLocation(program, name);
		if (location === null) {
			return -1;
		}
		if (!uniforms.has(program)) {
			uniforms.set(program, []);
		}
		return uniforms.get(program).push(location) - 1;
	},
	uniform1i: (location, value) => gl.uniform1i(uniformAt(location), value),
	uniform4fv: (location, count, values) => gl.uniform4fv(uniformAt(location), values),
};

const uniformAt = (location) => uniforms.get(programInUse)?.[location] ?? null;

function noteLoss() {
	lost = true;
}

// This stays with the context from one device to the next, since a lost one gives out no extension.
const LOSER = Symbol.for("cascade9 WEBGL_lose_context");

return {
	// begin reports whether the context can be used.
	begin() {
		if (gl.isContextLost()) {
			return false;
		}
		if (!(LOSER in gl)) {
			gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // which allows restoring
		}
		gl[LOSER] = gl.getExtension("WEBGL_lose_context");
		gl.canvas.addEventListener("webglcontextlost", noteLoss);
		extensions = WANTED_EXTENSIONS.filter((name) => gl.getExtension(name) !== null);
		indexedBuffers = gl.getExtension("OES_draw_buffers_indexed");
		return true;
	},

	askForRestoring() {
		if (gl.isContextLost()) {
			gl[LOSER]?.restoreContext();
		}
	},

	end: () => gl.canvas.removeEventListener("webglcontextlost", noteLoss),

	giveUp() {
		if (!gl.isContextLost()) {
			gl[LOSER]?.loseContext();
		}
	},

	isLost,

	resize(words) {
		uints = new Uint32Array(words);
		ints = new Int32Array(uints.buffer);
		floats = new Float32Array(uints.buffer);
		return new Uint8Array(uints.buffer);
	},

	// run returns the answer to the last command.
	run(words) {
		outputs.length = 0;
		let answer;
		try {
			for (at = 0; at < words && !lost; ) {
				answer = commands[uint()]();
			}
		} catch (error) {
			if (!isLost()) { // a lost context makes null objects, which other calls refuse
				throw error;
			}
		}
		return answer;
	},

	nextOutput: () => outputs.shift() ?? new Uint8Array(),
};
