"""Templates come, go and scatter."""

from app.battle.events.templates import (
    TemplateEdited,
    TemplateLifted,
    TemplatePlaced,
    TemplateRemoved,
    TemplateScattered,
)
from app.battle.template import Template
from app.web.telling.differences import differences
from app.web.telling.entry import Line
from app.web.telling.teller import Teller, tells
from app.web.telling.words import capital, coverage, shape_words, template_name


def _line(template: Template | None, text: str) -> Line:
    return Line(capital(text), at=(template.x, template.y) if template else None)


@tells(TemplatePlaced)
def placed(teller: Teller, event: TemplatePlaced) -> None:
    template = teller.template(event.template)
    if template is None:
        return
    if template.hidden:
        teller.tag("secret")
    if teller.in_deed:
        until = teller.moment(template.until) if template.until else "it is removed"
        line = _line(template, teller.ruled(event.text) or f"{template_name(template)} stays until {until}")
        # A sheaf lays several templates that stay alike.
        if all(earlier.text != line.text for earlier in teller.passages[-1].lines[-1:]):
            teller.add(line)
    else:
        shape = shape_words(template.shape, teller.units)
        what = f"{template.label} ({shape})" if template.label else f"a template ({shape})"
        teller.add(_line(template, f"{teller.who} places {what} {coverage(event.covered)}"))


@tells(TemplateEdited)
def edited(teller: Teller, event: TemplateEdited) -> None:
    was, now = teller.before.templates.get(event.template), teller.after.templates.get(event.template)
    words = "; ".join(differences(teller, was, now)) if was and now else "revealed" if now else "drops out of sight"
    over = f", {coverage(event.covered)}" if event.covered else ""
    if was and was.weapon and not teller.in_deed:
        teller.tag("correction")
    teller.add(_line(now or was, f"{template_name(was or now)}: {words or 'no change'}{over}"))
    if event.text:
        teller.add(Line(event.text, tone="quiet"))


@tells(TemplateScattered)
def scattered(teller: Teller, event: TemplateScattered) -> None:
    template = teller.template(event.template)
    how = f"scatters {teller.length(event.distance)}" if event.distance else "stays on the mark"
    teller.lead(_line(template, f"{template_name(template)} {how}, {coverage(event.covered)}"))


@tells(TemplateRemoved)
def removed(teller: Teller, event: TemplateRemoved) -> None:
    template = teller.template(event.template)
    if template and template.until:
        teller.tag("correction")
    teller.add(_line(template, f"{teller.who} removes {template_name(template)}"))


@tells(TemplateLifted)
def lifted(teller: Teller, event: TemplateLifted) -> None:
    template = teller.template(event.template)
    line = _line(template, teller.ruled(event.text) or f"{template_name(template)} lifts")
    # A sheaf's templates lift together.
    if all(told.text != line.text for last in teller.passages[-1:] for told in (last.title, *last.lines[-1:])):
        teller.aside(line)
