# Cases of our own in the suite's form, for parts of the format that need no outside material.
# Each adds the force "band" and then `take`: root entries, or children as "root/child".
- id: a-unit-that-loses-its-primary-category-has-no-slot
  gameSystem:
    categoryEntries: [{id: foot, name: Foot}]
    forceEntries: [{id: band, name: Band, categoryLinks: [{id: slot, targetId: foot}]}]
  catalogue:
    selectionEntries:
      - id: scout
        name: Scout
        categoryLinks: [{id: role, targetId: foot, primary: true}]
        modifiers: [{type: unset-primary, field: category, value: foot}]
  take: [scout]
  expect:
    forces: [{selections: [{hidden: true, categories: [{entryId: foot, primary: true}]}]}]
    errors: [{on: selection scout, from: scout/hidden}]

- id: errors-of-children-and-groups-lie-where-new-recruit-puts-them
  catalogue:
    sharedSelectionEntries:
      - {id: bow, name: Bow, type: upgrade}
    selectionEntries:
      - id: scout
        name: Scout
        entryLinks:
          - {id: to-bow, targetId: bow, constraints: [{id: one, type: max, value: 1}]}
        selectionEntries:
          - {id: map, name: Map, hidden: true, constraints: [{id: unseen, type: min, value: 1}]}
        selectionEntryGroups:
          - id: blades
            name: Blades
            defaultSelectionEntryId: none
            constraints: [{id: some, type: exactly, value: 1}]
            selectionEntries: [{id: axe, name: Axe}]
  take: [scout, scout/to-bow, "scout/to-bow::bow"]
  expect:
    forces: [{selections: [{children: [{name: Bow, number: 2, entryId: "to-bow::bow"}]}]}]
    errors:
      - {on: selection bow, from: to-bow/one}
      - {on: selection scout, from: blades/some-min}

- id: children-written-on-a-link-leave-its-id-out
  catalogue:
    sharedSelectionEntries:
      - {id: scout, name: Scout, costs: [{typeId: pts, value: 9}]}
      - {id: bow, name: Bow}
    entryLinks:
      - id: to-scout
        name: Ignored
        targetId: scout
        costs: [{typeId: pts, value: 0}]
        entryLinks: [{id: to-bow, targetId: bow, defaultAmount: "1,2"}]
  take: [to-scout]
  expect:
    costs: [{typeId: pts, value: 0}]
    forces:
      - selections:
          - name: Scout
            entryId: to-scout::scout
            children: [{entryId: "to-bow::bow", number: 1}, {number: 2}]

- id: a-cost-that-counts-itself-climbs-to-the-first-stable-value
  catalogue:
    selectionEntries:
      - id: scout
        name: Scout
        costs: [{typeId: pts, value: 100}]
        modifiers:
          - type: increment
            field: pts
            value: 10
            repeats: [{field: pts, scope: force, childId: scout, value: 50}]
  take: [scout]
  expect: {costs: [{typeId: pts, value: 120}]}

- id: a-limit-of-minus-one-is-lifted-and-minus-two-is-not
  catalogue:
    selectionEntries:
      - {id: free, name: Free, constraints: [{id: a, type: max, value: -1}]}
      - id: barred
        name: Barred
        constraints: [{id: b, type: max, value: 0}]
        modifiers: [{type: decrement, field: b, value: 2}]
  take: [free, barred, barred]
  expect: {errors: [{on: selection barred, from: barred/b}]}

- id: a-share-of-the-limit-measures-what-the-owner-costs
  gameSystem:
    costTypes: [{id: pts, name: pts, defaultCostLimit: 100}]
  catalogue:
    selectionEntries:
      - id: lord
        name: Lord
        costs: [{typeId: pts, value: 20}]
        constraints:
          - {id: a, type: max, value: 40, field: "limit::pts", percentValue: true}
          - {id: b, type: max, value: 39, field: "limit::pts", percentValue: true}
  take: [lord, lord]
  expect:
    costLimits: [{typeId: pts, value: 100}]
    errors: [{on: selection lord, from: lord/b}]

- id: selections-are-multiplied-only-below-the-scope
  catalogue:
    selectionEntries:
      - id: squad
        name: Squad
        modifiers:
          - type: append
            field: name
            value: armed
            conditions:
              - {type: equalTo, value: 6, childId: bow, includeChildSelections: true}
        selectionEntries:
          - id: archer
            name: Archer
            type: model
            constraints: [{id: three, type: min, value: 3}]
            selectionEntries:
              - id: bow
                name: Bow
                type: upgrade
                constraints: [{id: two, type: exactly, value: 2}]
  take: [squad]
  expect:
    forces: [{selections: [{name: Squad armed, children: [{number: 3, children: [{number: 6}]}]}]}]

- id: a-group-lends-its-categories-to-counts-but-not-to-lists
  gameSystem:
    categoryEntries: [{id: sharp, name: Sharp}]
  catalogue:
    selectionEntries:
      - id: scout
        name: Scout
        modifiers:
          - {type: set, field: name, value: Duellist, conditions: [{type: atLeast, value: 1, childId: sharp}]}
        selectionEntryGroups:
          - id: blades
            name: Blades
            categoryLinks: [{id: link, targetId: sharp}]
            selectionEntries: [{id: axe, name: Axe}]
  take: [scout, scout/axe]
  expect:
    forces: [{selections: [{name: Duellist, children: [{entryGroupId: blades, categories: []}]}]}]

- id: a-missing-child-id-is-anything-even-to-a-slot
  gameSystem:
    categoryEntries: [{id: foot, name: Foot}]
    forceEntries: [{id: band, name: Band, categoryLinks: [{id: slot, targetId: foot}]}]
  catalogue:
    selectionEntries:
      - id: scout
        name: Scout
        categoryLinks: [{id: role, targetId: foot, primary: true}]
        modifiers:
          - {type: append, field: name, value: a, conditions: [{type: instanceOf, scope: primary-category}]}
          - {type: append, field: name, value: b, conditions: [{type: instanceOf, scope: roster}]}
          - {type: append, field: name, value: c, conditions: [{type: instanceOf, scope: force, childId: foot}]}
          - {type: append, field: name, value: d, conditions: [{type: instanceOf, scope: parent, childId: rangers}]}
          - {type: append, field: name, value: e, conditions: [{type: atLeast, value: 0}]}
          - {type: append, field: name, value: f, conditions: [{type: equalTo, value: 0, scope: model}]}
  take: [scout]
  expect: {forces: [{selections: [{name: Scout a d f}]}]}

- id: a-negative-total-breaks-a-minimum-of-zero
  catalogue:
    selectionEntries:
      - id: debt
        name: Debt
        costs: [{typeId: pts, value: -5}]
        constraints: [{id: solvent, type: min, value: 0, field: pts, scope: roster, shared: true}]
  take: [debt]
  expect: {errors: [{on: selection debt, from: debt/solvent}]}

- id: two-broken-constraints-with-one-id-are-two-errors
  catalogue:
    selectionEntries:
      - id: scout
        name: Scout
        costs: [{typeId: pts, value: 5}]
        constraints:
          - {id: same, type: max, value: 1}
          - {id: same, type: max, value: 5, field: pts}
  take: [scout, scout]
  expect: {errorCount: 2}

- id: modifiers-of-a-link-and-its-target-run-by-stage
  gameSystem:
    profileTypes: [{id: kind, name: Unit, characteristicTypes: [{id: save, name: Save}]}]
    publications: [{id: book, name: Book}]
  catalogue:
    sharedProfiles:
      - id: stats
        name: Stats
        typeId: kind
        page: 3
        characteristics: [{name: Save, typeId: save, value: 6+}]
        modifiers: [{type: decrement, field: save, value: 1}]
    selectionEntries:
      - id: scout
        name: Scout
        infoLinks:
          - id: link
            targetId: stats
            publicationId: book
            modifiers: [{type: set, field: save, value: 4+}]
          - {id: unseen, targetId: stats, hidden: true}
  take: [scout]
  expect:
    forces:
      - selections:
          - profiles:
              - {typeName: Unit, page: 3, publicationId: book, characteristics: [{name: Save, value: 3+}]}

- id: a-page-that-new-recruit-misreads-is-a-deviation-even-in-the-base-expectation
  catalogue:
    selectionEntries:
      - {id: scout, name: Scout, page: 3, modifiers: [{type: set, field: page, value: 9}]}
  take: [scout]
  expect:
    forces: [{selections: [{page: 3}]}]
    engines: {battlescribe: {forces: [{selections: [{page: 9}]}]}}

- id: an-entry-that-cannot-exceed-one-is-not-stacked-twice
  catalogue:
    selectionEntries:
      - id: squad
        name: Squad
        selectionEntries:
          - id: chief
            name: Chief
            constraints: [{id: one, type: max, value: 1, scope: roster, shared: true, includeChildSelections: true}]
            selectionEntries: [{id: axe, name: Axe}]
          - {id: guard, name: Guard, selectionEntries: [{id: bow, name: Bow}]}
  take: [squad, squad/chief, squad/chief, squad/guard, squad/guard]
  expect:
    forces: [{selections: [{children: [{name: Chief, number: 2}, {number: 1}, {number: 1}]}]}]
    errors: [{on: selection chief, from: chief/one}]

- id: a-hidden-childs-contents-are-not-blamed-again
  catalogue:
    selectionEntries:
      - id: scout
        name: Scout
        hidden: true
        selectionEntries:
          - id: pack
            name: Pack
            defaultAmount: 1
            selectionEntries: [{id: map, name: Map, defaultAmount: 1}]
  take: [scout]
  expect: {errors: [{on: selection scout, from: scout/hidden}]}

- id: a-groups-minimum-may-count-the-defaults-beside-it
  catalogue:
    selectionEntries:
      - id: squad
        name: Squad
        selectionEntries: [{id: guard, name: Guard, constraints: [{id: five, type: min, value: 5}]}]
        selectionEntryGroups:
          - id: arms
            name: Arms
            defaultSelectionEntryId: spear
            constraints: [{id: each, type: min, value: 0}]
            modifiers:
              - {type: increment, field: each, value: 1, repeats: [{scope: parent, childId: guard}]}
            selectionEntries: [{id: axe, name: Axe}, {id: spear, name: Spear}]
  take: [squad]
  expect: {forces: [{selections: [{children: [{number: 5}, {name: Spear, number: 5}]}]}]}
