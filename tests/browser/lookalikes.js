// Spares axe from weighing the contrast of text that looks just like text that has passed, which is most of its work.
// A look is the tags, classes, colours and type of an element and of everything that it lies in.
(() => {
  const PAINT = ["color", "backgroundColor", "backgroundImage", "opacity", "fontSize", "fontWeight", "textShadow"];
  const rule = axe._audit.rules.find(({ id }) => id === "color-contrast");
  const check = axe._audit.checks["color-contrast"];
  const [hasText, weigh] = [rule.matches, check.evaluate];
  const digest = (text) => [...text].reduce((sum, letter) => (sum * 131 + letter.codePointAt(0)) % (2 ** 45 - 55), 0);
  const digests = new Map();
  let passed, looks;

  function look(element) {
    if (element && !looks.has(element)) {
      const style = getComputedStyle(element);
      const own = [element.tagName, element.getAttribute("class"), ...PAINT.map((name) => style[name])];
      const whole = `${look(element.parentElement)} ${own}`;
      if (!digests.has(whole)) digests.set(whole, digest(whole));
      looks.set(element, digests.get(whole));
    }
    return looks.get(element);
  }

  rule.matches = (element, ...rest) => !passed.has(look(element)) && hasText(element, ...rest);

  check.evaluate = function (element, ...rest) {
    if (passed.has(look(element))) return true;
    const passes = weigh.call(this, element, ...rest);
    // Axe also passes what is out of sight, which says nothing of its lookalikes.
    if (passes && axe.commons.dom.isVisibleOnScreen(element)) passed.add(look(element));
    return passes;
  };

  // Looks come and go as JSON, and only violations are reported, since Playwright is slow to hand over long lists.
  axe.runPastLookalikes = async ([options, passedBefore]) => {
    [passed, looks] = [new Set(JSON.parse(passedBefore)), new Map()];
    const { violations } = await axe.run({ resultTypes: ["violations"], reporter: "no-passes", ...options });
    return [violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 160)}`), JSON.stringify([...passed])];
  };
})();
