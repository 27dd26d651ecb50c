// The type of a reply, from the fields selected. genql's own gives every field of an interface's
// members, selected or not, and lets a misspelt field through.

interface GraphqlObject {
  __typename: string;
}

type Element<Type> = Type extends readonly (infer Item)[] ? Element<Item> : NonNullable<Type>;

type KeysSetTo<Fields, Value> = {
  [Key in keyof Fields]-?: Fields[Key] extends Value ? Key : never;
}[keyof Fields];

/** What `__scalar` selects: on an interface, only the fields that its members share. */
type ScalarKeys<Type, Key = keyof Type> = Key extends keyof Type
  ? Element<Type[Key]> extends GraphqlObject
    ? never
    : Exclude<Key, '__isUnion'>
  : never;

type SelectedKeys<Type, Fields> = Exclude<
  keyof Fields | ('__scalar' extends keyof Fields ? ScalarKeys<Type> : never),
  KeysSetTo<Fields, false | 0 | undefined>
>;

type At<Fields, Key> = Key extends keyof Fields ? NonNullable<Fields[Key]> : unknown;

type SelectedObject<Member, Keys, Fields> = {
  [Key in keyof Member as Key extends Keys ? Key : never]: Selected<Member[Key], At<Fields, Key>>;
} & {};

/** What the server answers for `Type` when `Fields` are selected. */
export type Selected<Type, Fields, Whole = NonNullable<Type>> = Type extends readonly (infer Item)[]
  ? Selected<Item, Fields>[]
  : Type extends GraphqlObject
    ? SelectedObject<
        Type,
        SelectedKeys<Whole, Fields> | SelectedKeys<Type, At<Fields, `on_${Type['__typename']}`>>,
        Fields & At<Fields, `on_${Type['__typename']}`>
      >
    : Type;

/** Refuses, at any depth, a field or an argument that `Allowed` does not have. */
export type Known<Given, Allowed> = unknown extends Allowed
  ? unknown
  : Given extends readonly (infer Item)[]
    ? readonly Known<Item, Element<Allowed>>[]
    : Given extends object
      ? {
          [Key in keyof Given]: Key extends keyof Extract<Allowed, object>
            ? Known<Given[Key], Extract<Allowed, object>[Key]>
            : never;
        }
      : Given;
