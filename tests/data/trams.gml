Creator "the tests"
graph
[
  # The stops
  directed 0
  node [ id 1 label "Dock" graphics [ x 1.5 y -2 ] ]
  node [ id 2 label "&#77;ill" ]
  node [ id 3 label "Park" ]
  node [ id 4 label "Zoo" ]
  node [ id 5 label "Farm" note "closed &amp; [gone]" ]
  edge [ source 1 target 2 value 2 ]
  edge [ source 2 target 3 value 0.5 ]
  edge [ source 1 target 3 ]
  edge [ target 4 source 3 value 3 ]
]
