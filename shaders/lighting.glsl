// Vertex lighting, in camera space.

// The light that reaches a vertex, before its material reflects it.
struct Glow {
    vec3 ambient;
    vec3 diffuse;
    vec3 specular;
};

Glow ambientGlow() { return Glow(ambientLight.rgb, vec3(0.0), vec3(0.0)); }

// A ray is the direction to a light in xyz and the light's strength in w.
vec4 directionalRay(int n) { return vec4(-lights[n].direction, 1.0); }

vec4 pointRay(int n, Eye eye) {
    vec3 offset = lights[n].position - eye.position.xyz;
    float d = length(offset);
    float strength = 1.0 / max(dot(lights[n].attenuation, vec3(1.0, d, d * d)), TINY);
    return vec4(unit(offset), d > lights[n].range ? 0.0 : strength);
}

// Narrows the ray of a point light to its cone.
vec4 spotRay(int n, vec4 ray) {
    float rho = -dot(ray.xyz, lights[n].direction);
    float across = (rho - lights[n].cosOuter) / (lights[n].cosInner - lights[n].cosOuter);
    ray.w *= rho > lights[n].cosInner ? 1.0 : rho <= lights[n].cosOuter ? 0.0 : pow(across, lights[n].falloff);
    return ray;
}

// The direction of sight: to the vertex with RS_LOCALVIEWER, and otherwise straight ahead.
vec3 localSight(Eye eye) { return unit(eye.position.xyz); }

const vec3 DISTANT_SIGHT = vec3(0.0, 0.0, 1.0);

void shine(inout Glow glow, int n, vec4 ray, Eye eye) {
    glow.ambient += ray.w * lights[n].ambient;
    glow.diffuse += ray.w * saturate(dot(eye.normal, ray.xyz)) * lights[n].diffuse;
}

void highlight(inout Glow glow, int n, vec4 ray, Eye eye, vec3 sight) {
    float alignment = dot(eye.normal, unit(ray.xyz - sight));
    if (dot(eye.normal, ray.xyz) > 0.0 && alignment > 0.0) {
        glow.specular += ray.w * min(pow(alignment, materialPower()), 1.0 / TINY) * lights[n].specular;
    }
}

vec4 litDiffuse(Glow glow, vec4 diffuse, vec4 ambient, vec4 emissive) {
    return vec4(emissive.rgb + ambient.rgb * glow.ambient + diffuse.rgb * glow.diffuse, diffuse.a);
}

vec4 litSpecular(Glow glow, vec4 specular) { return vec4(specular.rgb * glow.specular, specular.a); }
