# SPDX-License-Identifier: ((GPL-2.0 WITH Linux-syscall-note) OR BSD-3-Clause)

name: gpuprof
protocol: genetlink-legacy
version: 1
uapi-header: gpuprof_netlink.h
doc: Controls the GPU profiler. gpuprof_netlink.h says what each command does, and how it fails.

definitions:
  - name: state
    type: enum
    entries: [idle, armed, open, closing, ended]
  - name: boundary
    type: enum
    entries: [flip, app, driver]

attribute-sets:
  - name: gpuprof
    name-prefix: gpuprof-a-
    attributes:
      - { name: pad, type: pad }
      - { name: frame-first, type: u32, checks: { min: 1 } }
      - { name: frame-last, type: u32, checks: { min: 1 } }
      - { name: duration-ns, type: u64, checks: { min: 1 } }
      - { name: app-control, type: flag }
      - { name: boundary, type: u32, enum: boundary }
      - { name: process, type: string }
      - { name: pid, type: u32 }
      - { name: command, type: flag }
      - { name: sample-hz, type: u32, checks: { min: 1 } }
      - { name: buffer-kb, type: u32, checks: { min: 1 } }
      - { name: counters, type: nest, nested-attributes: counters, multi-attr: true }
      - { name: drain-fd, type: u32 }
      - { name: output, type: string }
      - { name: discard, type: flag }
      - { name: text, type: string }
      - { name: session-id, type: u32 }
      - { name: state, type: u32, enum: state }
      - { name: end-reason, type: string }
      - { name: draining, type: flag }
      - { name: saved, type: flag }
      - { name: recorded-bytes, type: u64 }
      - { name: lost, type: u64 }
      - { name: property, type: string, multi-attr: true }
      - { name: gpu, type: nest, nested-attributes: item, multi-attr: true }
      - { name: source, type: nest, nested-attributes: item, multi-attr: true }
      - { name: lift-guard, type: flag }
      - { name: pin-clock, type: flag }
      - { name: flight-ns, type: u64, checks: { min: 1 } }
      - { name: snapshot, type: u32 }
      - { name: board, type: nest, nested-attributes: item }
      - { name: index, type: u32 }
      - { name: levels, type: binary, sub-type: u64 }
      - { name: hz, type: u64 }
      - { name: floor-hz, type: u64 }
      - { name: ceiling-hz, type: u64 }
      - { name: bytes, type: binary, sub-type: u64 }
  - name: counters
    attributes:
      - { name: gpu, type: u32 }
      - { name: ids, type: binary, sub-type: u32 }
  - name: item
    attributes:
      - { name: index, type: u32 }
      - { name: property, type: string, multi-attr: true }
      - { name: hook, type: nest, nested-attributes: hook, multi-attr: true }
  - name: hook
    attributes:
      - { name: pad, type: pad }
      - { name: name, type: string }
      - { name: method, type: string }
      - { name: hits, type: u64 }

operations:
  list:
    - name: get
      doc: The session, the board, the GPUs and the sources.
      attribute-set: gpuprof
      do:
        reply:
          attributes: [state, session-id, snapshot, end-reason, draining, saved, property, output,
                       text, recorded-bytes, lost, board, gpu, source]
    - name: start
      doc: Arms a session.
      attribute-set: gpuprof
      do:
        request:
          attributes: [frame-first, frame-last, duration-ns, app-control, boundary, process, pid,
                       command, sample-hz, buffer-kb, counters, drain-fd, output, discard,
                       lift-guard, pin-clock, flight-ns]
        reply:
          attributes: &state [state, session-id, snapshot, end-reason, draining, saved]
    - name: stop
      doc: Closes the window.
      attribute-set: gpuprof
      do:
        request:
          attributes: [session-id]
    - name: mark
      doc: Records a note.
      attribute-set: gpuprof
      do:
        request:
          attributes: [text]
    - name: event
      doc: The state has changed, or the drain has reported or gone.
      attribute-set: gpuprof
      mcgrp: session
      event:
        attributes: *state
    - name: lend
      doc: Lends the caller's address space to a session that has none.
      attribute-set: gpuprof
      do: {}
    - name: snapshot
      doc: Asks the flight recorder to save.
      attribute-set: gpuprof
      do:
        reply:
          attributes: [snapshot]
    - name: report
      doc: A drain's news of its latest file.
      attribute-set: gpuprof
      do:
        request:
          attributes: [output, text, snapshot]
    - name: clock
      doc: Gives a GPU's clock, and may hold it first.
      attribute-set: gpuprof
      do:
        request:
          attributes: [index, floor-hz, ceiling-hz]
        reply:
          attributes: [levels, hz, floor-hz, ceiling-hz]
    - name: memory
      doc: Gives a process's memory on a GPU.
      attribute-set: gpuprof
      do:
        request:
          attributes: [index, pid]
        reply:
          attributes: [bytes]
    - name: pid
      doc: Gives a process's id in the initial namespace.
      attribute-set: gpuprof
      do:
        request:
          attributes: [pid]
        reply:
          attributes: [pid]

mcast-groups:
  list:
    - name: session
