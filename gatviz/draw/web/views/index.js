// The view of each kind of block in draw/blocks.py.

import { Arithmetic } from "./arithmetic.js";
import { Chart } from "./chart.js";
import { Comparison } from "./comparison.js";
import { Confusion } from "./confusion.js";
import { Button, Choice, Links, Menu, Offer, Toggle } from "./controls.js";
import { Explorer } from "./explorer.js";
import { Flow } from "./flow.js";
import { Heads } from "./heads.js";
import { Panel, Pending, Row, Section, Sentence, Sentences, Stack } from "./layout.js";
import { LessonCard } from "./lesson.js";
import { MapView } from "./map.js";
import { Margins } from "./margins.js";
import { viewOf } from "./players/base.js";
import { CloudPlayer } from "./players/cloud.js";
import { LikenessPlayer } from "./players/likeness.js";
import { DiffusionPlayer } from "./players/player.js";
import { ReachPlayer } from "./players/reach.js";
import { Playground, PygButton } from "./playground/index.js";
import { Search } from "./search.js";
import { Slider } from "./slider.js";
import { Story } from "./story.js";
import { Training } from "./training/index.js";

export const VIEWS = {
  Arithmetic,
  Button,
  Chart,
  Choice,
  CloudPlayer: viewOf(CloudPlayer),
  Comparison,
  Confusion,
  Controls: Stack,
  Dependence: Panel,
  DiffusionPlayer: viewOf(DiffusionPlayer),
  Explorer,
  Flow,
  Heads,
  LessonCard,
  LikenessPlayer: viewOf(LikenessPlayer),
  Links,
  Map: MapView,
  Margins,
  Menu,
  Offer,
  Panel,
  Pending,
  Playground,
  PygButton,
  ReachPlayer: viewOf(ReachPlayer),
  Row,
  Search,
  Section,
  Sentence,
  Sentences,
  Slider,
  Stack,
  Story,
  Toggle,
  Training,
};
