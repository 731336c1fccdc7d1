// The canvas and its orbit camera: drag or arrow keys to turn, right-drag to pan, the wheel or + and - to zoom, R to reset.
import { MathUtils, OrbitControls, PerspectiveCamera, Spherical, Vector3, WebGLRenderer } from "./three.js";

// Width over height. A narrower view zooms out, to keep in the picture one character's gestures, or a whole scene.
const [SQUARE, WIDE] = [1, 16 / 9];
// Meters, from a face to a room.
const [NEAREST, FARTHEST] = [0.35, 30];
// Radians and a factor, for one press of a key.
const [TURN, ZOOM] = [0.12, 1.12];
// Without a graphics card, drawing may take this share of the time; the rest keeps the controls and the sound prompt.
const SOFTWARE_SHARE = 0.7;
const UP = new Vector3(0, 1, 0);

export class Screen {
  camera = new PerspectiveCamera(28, 1, 0.1, 400);
  #home = { position: [0, 1.5, 2.6], lookAt: [0, 1.25, 0], fov: 28 };
  /** Whether the stage's camera has more to show than one character. */
  crowded = false;
  #framing = false;
  #shift = [0, 0, 0, 0, 0, 0];
  #restUntil = 0;
  #drawing = null;

  constructor(element) {
    this.renderer = new WebGLRenderer({ alpha: true, antialias: true });
    const gl = this.renderer.getContext();
    const card = gl.getExtension("WEBGL_debug_renderer_info");
    this.software = /swiftshader|llvmpipe|software/i.test(card ? gl.getParameter(card.UNMASKED_RENDERER_WEBGL) : "");
    const canvas = Object.assign(this.renderer.domElement, { tabIndex: 0, role: "img" });
    canvas.ariaLabel = "The stage. Arrow keys turn it, plus and minus zoom, and R resets the view.";
    canvas.addEventListener("keydown", (event) => this.#press(event));
    canvas.addEventListener("dblclick", () => this.goHome());
    element.prepend(canvas);
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), { minDistance: NEAREST, maxDistance: FARTHEST });
    new ResizeObserver(() => this.fit()).observe(element);
  }

  /** Go to the stage's camera, or make this one the stage's first. */
  goHome(home = this.#home) {
    this.#home = home;
    this.#framing = false;
    this.look(home.position, home.lookAt);
    this.#move(this.#shift);
    this.fit();
  }

  /** Go with a `Follower`, from wherever the user has put the camera. */
  follow(follower, time) {
    const slope = Math.tan(MathUtils.degToRad(this.#home.fov) / 2) / this.camera.zoom;
    follower.advance(time, this.#home, [slope * this.camera.aspect, slope]);
    const change = follower.shift.map((value, index) => value - this.#shift[index]);
    this.#shift = follower.shift;
    if (!this.#framing && change.some(Boolean)) this.#move(change);
  }

  #move([x, y, z, zoom, heading, pitch]) {
    const { radius, phi, theta } = new Spherical().setFromVector3(this.camera.position.clone().sub(this.controls.target));
    const way = new Vector3().setFromSpherical(new Spherical(radius * Math.exp(zoom), phi - pitch, theta + heading).makeSafe());
    const target = new Vector3(x, y, z).add(this.controls.target);
    this.look(way.add(target).toArray(), target.toArray());
  }

  look(position, target) {
    this.camera.position.fromArray(position);
    this.controls.target.fromArray(target);
    this.controls.update();
  }

  /** Frame something of this height in meters, from the present side. */
  frame(middle, height) {
    const distance = height / 2 / Math.tan(MathUtils.degToRad(this.#home.fov) / 2);
    const way = this.camera.position.clone().sub(this.controls.target).setY(0).setLength(distance);
    this.look(way.add(middle).toArray(), middle.toArray());
    this.#framing = true;
    this.fit();
  }

  /** Whether to draw now. A software renderer must first finish its last picture, or they pile up behind the sound. */
  get ready() {
    const gl = this.renderer.getContext();
    if (this.#drawing) {
      if (gl.getSyncParameter(this.#drawing.fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return false;
      gl.deleteSync(this.#drawing.fence);
      const took = Math.min(performance.now() - this.#drawing.since, 1000);
      this.#restUntil = this.#drawing.since + took / SOFTWARE_SHARE;
      this.#drawing = null;
    }
    return performance.now() >= this.#restUntil;
  }

  /** Resolves when the picture in progress is finished. */
  async finish() {
    for (const begun = this.#drawing; begun && begun === this.#drawing; ) await new Promise(requestAnimationFrame);
  }

  draw(scene) {
    const [gl, since] = [this.renderer.getContext(), performance.now()];
    this.renderer.render(scene, this.camera);
    const fence = this.software && gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) this.#drawing ??= { fence, since };
  }

  fit() {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement.parentElement;
    if (!width || !height) return;
    this.renderer.setDrawingBufferSize(width, height, this.software ? 1 : Math.min(devicePixelRatio, 2));
    const [aspect, needed] = [width / height, this.crowded && !this.#framing ? WIDE : SQUARE];
    Object.assign(this.camera, { aspect, fov: this.#home.fov, zoom: Math.min(aspect / needed, 1) });
    this.camera.updateProjectionMatrix();
    this.#restUntil = 0;
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = this.camera.position.clone().sub(this.controls.target);
    const across = way.clone().cross(UP).normalize();
    const move = {
      arrowleft: () => way.applyAxisAngle(UP, -TURN),
      arrowright: () => way.applyAxisAngle(UP, TURN),
      arrowup: () => way.applyAxisAngle(across, TURN),
      arrowdown: () => way.applyAxisAngle(across, -TURN),
      "+": () => way.divideScalar(ZOOM),
      "=": () => way.divideScalar(ZOOM),
      "-": () => way.multiplyScalar(ZOOM),
    }[event.key.toLowerCase()];
    if (move) this.look(move().add(this.controls.target).toArray(), this.controls.target.toArray());
    else if (event.key.toLowerCase() === "r") this.goHome();
    else return;
    event.preventDefault();
  }
}
