// Finds what is wrong with the screen as it stands: text that is clipped, overlapped, covered, off
// the screen, too small or too faint, and controls that are covered or too small for a finger.

{
  const TAP_PX = 44;
  /** The least size of text: in pixels on a phone, and as a share of the height on a TV. */
  const [LEAST_PX, LEAST_ON_TV] = [8, 1 / 50];
  const SLACK_PX = 1;

  /** How often the screen has been looked at. What is remembered holds for one look. */
  let looks = 0;
  function remembered(workOut) {
    const known = new Map();
    let look = looks;
    return (key) => {
      if (look !== looks) known.clear();
      look = looks;
      return known.get(key) ?? known.set(key, workOut(key)).get(key);
    };
  }

  /** The browser would spell a value out anew each time that it was read. */
  const styleOf = remembered((element) => {
    const style = getComputedStyle(element);
    const valueOf = remembered((name) => style[name]);
    return new Proxy({}, { get: (_, name) => valueOf(name) });
  });
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  /** The root's own is left out, since the stage uses that to spare the browser the painting. */
  const opacityOf = remembered((element) =>
    element.parentElement ? styleOf(element).opacity * opacityOf(element.parentElement) : 1,
  );
  const scrolls = (element) => /auto|scroll/.test(styleOf(element).overflowY);
  const screen = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  const isAcross = (box, frame) =>
    box.left >= frame.left - SLACK_PX && box.right <= frame.right + SLACK_PX;
  const isDown = (box, frame) =>
    box.top >= frame.top - SLACK_PX && box.bottom <= frame.bottom + SLACK_PX;
  const isWithin = (box, frame) => isAcross(box, frame) && isDown(box, frame);
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;

  /** Every colour in a CSS value, as red, green, blue and alpha. */
  const coloursIn = remembered((value) =>
    [...value.matchAll(/rgba?\((.*?)\)/g)].map((found) => [...found[1].split(",").map(Number), 1]),
  );
  const over = ([r, g, b, alpha], under) =>
    [...[r, g, b].map((part, n) => part * alpha + under[n] * (1 - alpha)), 1]; // prettier-ignore
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, n) => {
      const share = colour[n] / 255;
      return sum + weight * (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
    }, 0);
  const contrast = (...pair) => {
    const [dark, light] = pair.map(luminance).sort();
    return (light + 0.05) / (dark + 0.05);
  };
  const isOpaque = remembered(
    (element) =>
      element.matches("svg.face, .card:not(.slot)") ||
      coloursIn(styleOf(element).backgroundColor)[0][3] > 0.5,
  );
  const frameOf = remembered((element) => element.getBoundingClientRect());

  /** Each line of text, with the box of its letters. That is lower than the box of its font. */
  function linesIn(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const lines = [];
    while (walker.nextNode()) {
      const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
      const text = node.data.trim();
      if (!text || element.closest(".unseen, option, noscript")) continue;
      if (!element.checkVisibility({ visibilityProperty: true }) || !opacityOf(element)) continue;
      const range = new Range();
      range.setStart(node, node.data.indexOf(text));
      range.setEnd(node, node.data.indexOf(text) + text.length);
      const px = parseFloat(styleOf(element).fontSize);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        const box = { left, right, top: top + 0.3 * px, bottom: bottom - 0.2 * px };
        if (right > left)
          lines.push({ element, text, px, box, scroller: lineage(element).find(scrolls) });
      }
    }
    return lines;
  }

  /** Within something that scrolls, text may lie above or below what is in sight. */
  function clipping({ element, box, scroller }) {
    let scrolled = false;
    for (const holder of lineage(element)) {
      const frame = frameOf(holder);
      scrolled ||= holder === scroller;
      const clips = styleOf(holder).overflowX !== "visible";
      const bounds = clips || (isOpaque(holder) && holder !== document.documentElement);
      if (bounds && !(isAcross(box, frame) && (scrolled || isDown(box, frame)))) {
        return clips ? "is clipped" : "runs out of its box";
      }
      if (styleOf(holder).position === "fixed") break;
    }
    const onScreen = isWithin(scroller?.getBoundingClientRect() ?? box, screen());
    return onScreen ? "" : "is off the screen";
  }

  /** What lies over some text, and what lies under it, at one point. */
  function layersAt(element, x, y) {
    const all = document.elementsFromPoint(x, y);
    const at = all.findIndex((each) => each.contains(element));
    return { above: all.slice(0, Math.max(0, at)), below: all.slice(Math.max(0, at)) };
  }

  function isCovered({ element, box, px }) {
    const y = (box.top + box.bottom) / 2;
    const inset = Math.min(0.2 * px, (box.right - box.left) / 2);
    return [box.left + inset, box.right - inset].some((x) =>
      layersAt(element, x, y).above.some(
        (each) => !element.contains(each) && isOpaque(each) && !each.closest(".pinned"),
      ),
    );
  }

  /** Of a gradient, the colour that is worst for the text counts. */
  function leastContrast({ element, box }, inSight) {
    const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    const layers = inSight ? layersAt(element, x, y).below : lineage(element);
    let grounds = [[0, 0, 0, 1]];
    for (const layer of layers.reverse()) {
      const { backgroundColor, backgroundImage } = styleOf(layer);
      const opacity = opacityOf(layer);
      const paint = (colours) =>
        colours.flatMap(([r, g, b, a]) =>
          grounds.map((under) => over([r, g, b, a * opacity], under)),
        );
      grounds = paint(coloursIn(backgroundColor));
      const stops = layer.matches(".card") ? [] : coloursIn(backgroundImage);
      if (stops.length) grounds = paint(stops);
      grounds.sort((a, b) => luminance(a) - luminance(b));
      grounds = [grounds[0], grounds.at(-1)];
    }
    const [r, g, b, alpha] = coloursIn(styleOf(element).color)[0];
    const opacity = alpha * opacityOf(element);
    return Math.min(...grounds.map((ground) => contrast(over([r, g, b, opacity], ground), ground)));
  }

  function* textFaults(root, isTv) {
    const lines = linesIn(root);
    for (const [n, line] of lines.entries()) {
      const { element, text, px, box, scroller } = line;
      const said = `"${text.slice(0, 30)}"`;
      const clipped = clipping(line);
      if (clipped) yield `${said} ${clipped}`;
      const inSight = isWithin(box, scroller?.getBoundingClientRect() ?? screen());
      if (inSight && isCovered(line)) yield `${said} is covered`;
      const isPinned = (each) => Boolean(each.element.closest(".pinned"));
      const isNear = (each) => each.scroller === scroller && isPinned(each) === isPinned(line);
      const other = lines.slice(0, n).find((each) => meet(each.box, box) && isNear(each));
      if (other) yield `${said} overlaps "${other.text.slice(0, 30)}"`;
      if (px < (isTv ? LEAST_ON_TV * innerHeight : LEAST_PX)) {
        yield `${said} is only ${px.toFixed(1)} px`;
      }
      const isLarge = px >= 24 || (px >= 18.66 && styleOf(element).fontWeight >= 700);
      const ratio = element.closest("button:disabled") ? Infinity : leastContrast(line, inSight);
      if (ratio < (isLarge ? 3 : 4.5)) yield `${said} has a contrast of ${ratio.toFixed(1)}`;
    }
  }

  function* controlFaults(root, isTv) {
    for (const control of root.querySelectorAll("button:enabled, input:enabled, select:enabled")) {
      if (!control.getClientRects().length) continue;
      const said = `the control "${(control.ariaLabel ?? control.textContent).trim().slice(0, 30)}"`;
      const scroller = lineage(control).find(scrolls);
      const scrollTop = scroller?.scrollTop;
      if (scroller) control.scrollIntoView({ block: "center" });
      const box = control.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (!control.contains(document.elementFromPoint(x, y))) yield `${said} is out of reach`;
      const isSmall = Math.min(box.width, box.height) < TAP_PX - 0.5;
      // A row of matches is counted off with the buttons − and +, too.
      const isExcused = isTv || control.closest(".fan, .as-fan") || control.querySelector(".match");
      if (isSmall && !isExcused) {
        yield `${said} is only ${Math.round(box.width)} by ${Math.round(box.height)} px`;
      }
      if (scroller) scroller.scrollTop = scrollTop;
    }
  }

  /** A panel, a pause or a moment is meant to cover the rest, and only that is then looked at. */
  window.faults = async () => {
    await stage.frame();
    await document.fonts.ready;
    looks += 1;
    const covers = ["dialog[open]", ".moment", ".halt"].map((each) => document.querySelector(each));
    const root = covers.find(Boolean) ?? document.body;
    const isTv = location.pathname === "/tv";
    return [...new Set([...textFaults(root, isTv), ...controlFaults(root, isTv)])];
  };

  /** The properties that the style sheets animate. */
  window.animated = () => {
    const within = (rule) => [rule, ...[...(rule.cssRules ?? [])].flatMap(within)];
    const rules = [...document.styleSheets].flatMap(within);
    const properties = rules.flatMap((rule) =>
      rule instanceof CSSKeyframeRule
        ? [...rule.style]
        : (rule.style?.transition || rule.style?.transitionProperty || "none")
            .split(/,(?![^(]*\))/)
            .map((each) => each.trim().split(" ")[0]),
    );
    return [...new Set(properties)].filter((each) => each !== "none").sort();
  };
}
