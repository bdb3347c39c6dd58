import type { ReactiveElement } from '@lit/reactive-element';
import {
  createElement,
  forwardRef,
  useImperativeHandle,
  useRef,
  type ForwardRefExoticComponent,
  type HTMLAttributes,
  type RefAttributes,
} from 'react';
import { define } from '../base/define.js';
import type { Tags } from '../typings/tags.js';
import { useCommitEffect } from './use-commit-effect.js';

type PascalCase<Name> = Name extends `${infer First}-${infer Rest}`
  ? `${Capitalize<First>}${PascalCase<Rest>}`
  : Capitalize<Name & string>;

/** A handler for each event of a map: `range-change` is `onRangeChange`. */
export type Handlers<Events> = {
  [Type in keyof Events as `on${PascalCase<Type>}`]?: (event: Events[Type]) => void;
};

/** Each setting under its property's name: `page-size` is `pageSize`. */
type Settings<Written> = {
  [Name in keyof Written as Uncapitalize<PascalCase<Name>>]?: Written[Name];
};

/** The props of a tag's component: its settings, its events and those of any element. */
export type Props<Tag extends keyof Tags> = Settings<Tags[Tag]['settings']> &
  Handlers<Pick<HTMLElementEventMap, Tags[Tag]['events']>> &
  Omit<HTMLAttributes<Tags[Tag]['element']>, keyof Settings<Tags[Tag]['settings']>>;

export type Component<Tag extends keyof Tags> = ForwardRefExoticComponent<
  Props<Tag> & RefAttributes<Tags[Tag]['element']>
>;

type ElementClass = CustomElementConstructor &
  Pick<typeof ReactiveElement, 'elementProperties' | 'observedAttributes'>;
type Values = Record<string, unknown>;

/**
 * Registers a tag and makes its component. Whatever fits an attribute is rendered as one, so a
 * server's HTML has it; `@lit/react` would leave out even an image's size. The rest is set after
 * each commit, which unlike React's own way also happens on hydration.
 */
export function wrap<Tag extends keyof Tags>(
  tag: Tag,
  elementClass: ElementClass,
  handlers: { [Type in Tags[Tag]['events'] as `on${PascalCase<Type>}`]: Type },
): Component<Tag> {
  define(tag, elementClass);
  // Lit lists a class's properties when this is first read, which `define` may not have needed.
  void elementClass.observedAttributes;
  const events = new Map<string, string>(Object.entries(handlers));

  const component = forwardRef<HTMLElement, Values>((props, ref) => {
    const element = useRef<HTMLElement & Values>(null);
    const assigned = useRef<Values>({});
    const attributes: Values = { ref: element };
    const properties: Values = {};
    for (const [name, value] of Object.entries(props)) {
      // React 18 would write `hidden="false"` on a custom element, which hides it.
      if (value == null || events.has(name) || (name === 'hidden' && !value)) continue;
      const declared = elementClass.elementProperties.get(name);
      if (!declared) attributes[name === 'className' ? 'class' : name] = value;
      else if (declared.attribute === false || Object(value) === value) properties[name] = value;
      else if (value !== false) {
        attributes[
          typeof declared.attribute === 'string' ? declared.attribute : name.toLowerCase()
        ] = value;
      }
    }

    useCommitEffect(() => {
      const target = element.current!;
      for (const name in { ...assigned.current, ...properties }) {
        if (properties[name] !== assigned.current[name]) target[name] = props[name];
      }
      assigned.current = properties;

      const removals = [...events].map(([name, type]) => {
        const handler = props[name] as EventListener | undefined;
        if (!handler) return undefined;
        // The same events bubble up from a nested list or image, which has handlers of its own.
        const listener: EventListener = (event) => event.target === target && handler(event);
        target.addEventListener(type, listener);
        return () => target.removeEventListener(type, listener);
      });
      return () => removals.forEach((remove) => remove?.());
    });
    useImperativeHandle(ref, () => element.current!, []);
    return createElement(tag, attributes);
  });
  component.displayName = tag;
  return component;
}
