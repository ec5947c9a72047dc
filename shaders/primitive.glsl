// The geometry stage, for what needs a whole primitive. Points and lines become quadrilaterals,
// because OpenGL leaves their pixels to the driver. The shader that uses this declares Corner,
// PLANES, between, emit and asSprite.

// What the points and lines of a triangle's outline inherit from it.
struct Face {
    float winding; // 1 for clockwise, -1 for counter-clockwise
    float depthBias;
};

const Face NO_FACE = Face(1.0, 0.0);

// The determinant of the homogeneous positions gives the winding even behind the eye.
Face faceOf(vec4 p, vec4 q, vec4 r) {
    float det = dot(p.xyw, cross(q.xyw, r.xyw));
    vec2 slope = vec2(dot(p.zyw, cross(q.zyw, r.zyw)), dot(p.xzw, cross(q.xzw, r.xzw)));
    float steepest = det == 0.0 ? 0.0 : abs(depthRange.y / det) * max(abs(slope.x), abs(slope.y));
    return Face(det < 0.0 ? -1.0 : 1.0, lineDepthBias.x + lineDepthBias.y * steepest);
}

const float GUARD_BAND = 1048576.0;

// A corner's distance from plane n: near, far, the guard band, and then the user's planes.
float distanceFrom(int n, Corner c) {
    vec4 p = c.position;
    if (n < 2) {
        return clipsDepth * (n == 0 ? p.z : p.w - p.z);
    }
    return n < 6 ? GUARD_BAND * p.w + vec4(p.xy, -p.xy)[n - 2] : c.planes[n - 6];
}

// Emits a corner that has been clipped, with its final depth.
void emitAt(Corner c, vec2 pixel, float depthBias) {
    float w = c.position.w;
    c.position = vec4(pixel * w, storedDepth(c.position) + depthBias * w, w);
    emit(c);
}

void drawPoint(Corner c, Face face) {
    for (int n = 0; n < 6 + PLANES; n++) {
        if (!(distanceFrom(n, c) >= 0.0)) {
            return;
        }
    }
    for (int i = 0; i < 4; i++) {
        vec2 corner = face.winding > 0.0 ? vec2(i % 2, i / 2) : vec2(i / 2, i % 2);
        emitAt(asSprite(c, corner), c.position.xy / c.position.w + (corner - 0.5) * c.pointSize, 0.0);
    }
    EndPrimitive();
}

// Moves a line's ends to inside the planes, and says whether anything is left.
bool clipLine(inout Corner from, inout Corner to) {
    vec2 kept = vec2(0.0, 1.0);
    for (int n = 0; n < 6 + PLANES; n++) {
        float a = distanceFrom(n, from), b = distanceFrom(n, to);
        if (!(a >= 0.0 || b >= 0.0)) {
            return false;
        }
        kept = vec2(a < 0.0 ? max(kept.x, a / (a - b)) : kept.x, b < 0.0 ? min(kept.y, a / (a - b)) : kept.y);
    }
    Corner start = from;
    from = between(start, to, kept.x);
    to = between(to, start, 1.0 - kept.y);
    return kept.x <= kept.y && from.position.w > 0.0 && to.position.w > 0.0;
}

// The first column that a line from p lights, with x along the line. Each pixel has a diamond,
// and a line lights those whose diamonds it leaves.
float firstPixel(vec2 p) {
    vec2 centre = floor(p + 0.5);
    return centre.x + float(centre.x < p.x && p.x - centre.x + abs(p.y - centre.y) >= 0.5);
}

// Turns a fraction of a line's length on screen into one of its length in space. A line's
// parallelogram reaches a little past its ends, but not towards the horizon.
float unproject(float t, float fromW, float toW) {
    t = clamp(t, -1.0, 2.0);
    if (toW + t * (fromW - toW) < 0.5 * min(fromW, toW)) {
        t = saturate(t);
    }
    return t * fromW / (toW + t * (fromW - toW));
}

// Draws a parallelogram one pixel thick, which covers one pixel in each column or row.
void drawLine(Corner from, Corner to, Face face) {
    if (!clipLine(from, to)) {
        return;
    }
    vec2 p = roundEven(256.0 * from.position.xy / from.position.w) / 256.0;
    vec2 q = roundEven(256.0 * to.position.xy / to.position.w) / 256.0;
    bool steep = abs(q.y - p.y) > abs(q.x - p.x);
    if (steep) {
        p = p.yx;
        q = q.yx;
    }
    float direction = q.x < p.x ? -1.0 : 1.0;
    p.x *= direction;
    q.x *= direction;
    vec2 ends = vec2(firstPixel(p), lastPixel != 0.0 ? floor(q.x + 0.5) + 1.0 : firstPixel(q)) - 0.5;
    float side = face.winding * direction * (steep ? 1.0 : -1.0);
    for (int i = 0; i < 4 && ends.x < ends.y; i++) {
        float t = q.x > p.x ? (ends[i / 2] - p.x) / (q.x - p.x) : 0.0;
        vec2 at = vec2(ends[i / 2] * direction, p.y + t * (q.y - p.y) + side * (float(i % 2) - 0.5));
        emitAt(between(from, to, unproject(t, from.position.w, to.position.w)), steep ? at.yx : at, face.depthBias);
    }
    EndPrimitive();
}
