// The portrait light of the other engines, as three.js materials.
// The lamps move with the camera, so the light on a surface is read from a picture of a lit ball.
import { DataTexture, DataUtils, HalfFloatType, LinearFilter, MeshMatcapMaterial, RGBAFormat, Vector3 } from "./three.js";
import { BALL_SIZE as SIZE, GLOSSY, GROUND, LAMPS, LAMP_RADIUS, MATTE, SCATTER, SHEEN, SHINE, SKY, SOLID_ALPHA, WETNESS } from "./tuning.js";

const lamps = LAMPS.map((lamp) => {
  const direction = new Vector3(...lamp.direction).normalize();
  return { ...lamp, direction, halfway: new Vector3(0, 0, 1).add(direction).normalize() };
});

const balls = new Map();

/** Diffuse light in red, green and blue, and the highlight in alpha. */
function litBall(roughness) {
  const width = Math.hypot(roughness ** 2, LAMP_RADIUS);
  const smooth = (1 - roughness) ** 4;
  const peak = (SHINE / width ** 2) * (1 + WETNESS * smooth);
  const texels = new Uint16Array(4 * SIZE * SIZE);
  const normal = new Vector3();
  for (let index = 0; index < SIZE * SIZE; index++) {
    const [x, y] = [index % SIZE, Math.floor(index / SIZE)].map((step) => ((step + 0.5) * 2) / SIZE - 1);
    normal.set(x, y, Math.sqrt(Math.max(1 - x * x - y * y, 0))).normalize();
    const up = (normal.y + 1) / 2;
    const light = [...GROUND.map((ground, channel) => ground + (SKY[channel] - ground) * up), SHEEN * (1 - normal.z) ** 3 * up];
    for (const { direction, halfway, color, wrap, gloss } of lamps) {
      const facing = normal.dot(direction);
      SCATTER.forEach((scatter, channel) => {
        const lit = (facing + wrap + scatter) / (1 + wrap + scatter);
        light[channel] += color[channel] * LAMP_RADIUS * Math.log1p(Math.exp(lit / LAMP_RADIUS));
      });
      const spot = Math.exp(-((normal.angleTo(halfway) / width) ** (2 + 4 * smooth)));
      light[3] += gloss * peak * spot * Math.min(Math.max(2 * facing, 0), 1);
    }
    texels.set(light.map(DataUtils.toHalfFloat), 4 * index);
  }
  const ball = new DataTexture(texels, SIZE, SIZE, RGBAFormat, HalfFloatType);
  return Object.assign(ball, { minFilter: LinearFilter, magFilter: LinearFilter, needsUpdate: true });
}

function withHighlights(shader) {
  // The texture's last mipmap is its usual color. Paint darker than that is hair, which a highlight would turn gray.
  const lit = `
    float gloss = 1.0;
    #if defined(SKIN) && defined(USE_MAP)
      gloss = min(sampledDiffuseColor.g / max(textureLod(map, vec2(0.5), 16.0).g, 0.001), 1.0);
    #endif
    outgoingLight += matcapColor.a * gloss;
    #include <opaque_fragment>`;
  shader.fragmentShader = shader.fragmentShader.replace("#include <opaque_fragment>", lit);
  const held = "#include <morphcolor_vertex>\n#ifdef USE_COLOR_ALPHA\nvColor = clamp(vColor, 0.0, 1.0);\n#endif";
  shader.vertexShader = shader.vertexShader.replace("#include <morphcolor_vertex>", held);
}

/** Replace a loaded mesh's material. `written` is that material as the glTF has it. */
export function relight(mesh, written) {
  const { color, map, opacity, side, vertexColors, roughness, transparent, alphaTest } = mesh.material;
  if (!balls.has(roughness)) balls.set(roughness, litBall(roughness));
  const lit = (blending) => {
    const material = new MeshMatcapMaterial({ color, map, opacity, side, vertexColors, matcap: balls.get(roughness), ...blending });
    if (roughness > GLOSSY && roughness < MATTE) material.defines.SKIN = "";
    return Object.assign(material, { onBeforeCompile: withHighlights, forceSinglePass: true, depthWrite: !material.transparent });
  };
  if (written.alphaMode === "MASK" && written.alphaCutoff === undefined) {
    // Hair that the GLB cuts out for plain viewers: its solid parts hide each other, and its wisps are blended over them.
    mesh.material = [lit({ alphaTest: SOLID_ALPHA }), lit({ transparent: true })];
    mesh.geometry.clearGroups();
    mesh.material.forEach((_, pass) => mesh.geometry.addGroup(0, Infinity, pass));
  } else mesh.material = lit({ transparent, alphaTest });
}
