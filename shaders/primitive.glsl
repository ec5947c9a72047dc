// Points and lines become quadrilaterals, because OpenGL leaves their pixels to the driver. Each
// function gives corner n of one, in the order of a strip. The shader that uses this declares
// Corner, USER_PLANES, userDistance, between, eyeW and asSprite.

// What the points and lines of a triangle's outline inherit from it.
struct Face {
    float winding; // 1 for clockwise, -1 for counter-clockwise
    float depthBias;
    bool culled;
};

const Face NO_FACE = Face(1.0, 0.0, false);

// The determinant of the homogeneous positions gives the winding even behind the eye.
Face faceOf(vec4 p, vec4 q, vec4 r) {
    float area = dot(p.xyw, cross(q.xyw, r.xyw));
    vec2 slope = vec2(dot(p.zyw, cross(q.zyw, r.zyw)), dot(p.xzw, cross(q.xzw, r.xzw)));
    float steepest = area == 0.0 ? 0.0 : abs(depthRange.y / area) * max(abs(slope.x), abs(slope.y));
    float winding = area < 0.0 ? -1.0 : 1.0;
    return Face(winding, lineDepthBias.x + lineDepthBias.y * steepest, winding == culledWinding);
}

const float GUARD_BAND = 1048576.0;

// Near, far, and the four of the guard band. The user's planes follow.
const int OWN_PLANES = 6;

float distanceFrom(int plane, Corner c) {
    vec4 p = c.position;
    if (plane < 2) {
        return clipsDepth * (plane == 0 ? p.z : p.w - p.z);
    }
    if (plane < OWN_PLANES) {
        return GUARD_BAND * p.w + vec4(p.xy, -p.xy)[plane - 2];
    }
    return userDistance(plane - OWN_PLANES, c);
}

// Four of these cover nothing.
Corner hidden(Corner c) {
    c.position = vec4(0.0, 0.0, 0.0, 1.0);
    return c;
}

// Moves a corner that has been clipped, and gives it its final depth.
Corner placed(Corner c, vec2 pixel, float depthBias) {
    float w = c.position.w;
    c.position = vec4(pixel * w, storedDepth(c.position) + depthBias * w, w);
    return c;
}

Corner pointCorner(Corner c, Face face, int n) {
    bool shown = !face.culled;
    for (int plane = 0; plane < OWN_PLANES + USER_PLANES; plane++) {
        shown = shown && distanceFrom(plane, c) >= 0.0;
    }
    if (!shown) {
        return hidden(c);
    }
    vec2 within = face.winding > 0.0 ? vec2(n % 2, n / 2) : vec2(n / 2, n % 2);
    return placed(asSprite(c, within), c.position.xy / c.position.w + (within - 0.5) * c.pointSize, 0.0);
}

// Moves a line's ends to inside the planes, and says whether anything is left.
bool clipLine(inout Corner from, inout Corner to) {
    vec2 kept = vec2(0.0, 1.0);
    bool reaches = true;
    for (int plane = 0; plane < OWN_PLANES + USER_PLANES; plane++) {
        float a = distanceFrom(plane, from), b = distanceFrom(plane, to);
        reaches = reaches && (a >= 0.0 || b >= 0.0);
        kept.x = a < 0.0 ? max(kept.x, a / (a - b)) : kept.x;
        kept.y = b < 0.0 ? min(kept.y, a / (a - b)) : kept.y;
    }
    Corner start = from;
    from = between(start, to, kept.x);
    to = between(to, start, 1.0 - kept.y);
    return reaches && kept.x <= kept.y && from.position.w > 0.0 && to.position.w > 0.0;
}

// The first column that a line from p lights, with x along the line. Each pixel has a diamond,
// and a line lights those whose diamonds it leaves.
float firstPixel(vec2 p) {
    vec2 centre = floor(p + 0.5);
    return centre.x + float(centre.x < p.x && p.x - centre.x + abs(p.y - centre.y) >= 0.5);
}

// The corner at a fraction of a line's length on screen. A line's parallelogram reaches a little
// past its ends, but not towards the horizon.
Corner alongLine(Corner from, Corner to, float t) {
    t = clamp(t, -1.0, 2.0);
    if (mix(eyeW(to), eyeW(from), t) < 0.5 * min(eyeW(from), eyeW(to))) {
        t = saturate(t);
    }
    return between(from, to, t * from.position.w / (to.position.w + t * (from.position.w - to.position.w)));
}

vec2 snapped(vec4 position) { return roundEven(256.0 * position.xy / position.w) / 256.0; }

// A line is a parallelogram one pixel thick, which covers one pixel in each column or row.
Corner lineCorner(Corner from, Corner to, Face face, int n) {
    bool shown = clipLine(from, to);
    vec2 p = snapped(from.position), q = snapped(to.position);
    bool steep = abs(q.y - p.y) > abs(q.x - p.x);
    if (steep) {
        p = p.yx;
        q = q.yx;
    }
    float direction = q.x < p.x ? -1.0 : 1.0;
    p.x *= direction;
    q.x *= direction;
    float start = firstPixel(p) - 0.5;
    float end = (lastPixel != 0.0 ? floor(q.x + 0.5) + 1.0 : firstPixel(q)) - 0.5;
    if (face.culled || !shown || !(start < end)) {
        return hidden(from);
    }
    float along = n < 2 ? start : end;
    float t = q.x > p.x ? (along - p.x) / (q.x - p.x) : 0.0;
    float side = face.winding * direction * (steep ? 1.0 : -1.0);
    vec2 at = vec2(along * direction, p.y + t * (q.y - p.y) + side * (float(n % 2) - 0.5));
    return placed(alongLine(from, to, t), steep ? at.yx : at, face.depthBias);
}
