// The legacy GUI's overlay button and its tools. The controller sends the highlights and fills the panels.
(function () {
    'use strict';

    // Three joined sites.
    const GLYPH = 'M55 14a13 13 0 1 0 .1 0zM24 66a13 13 0 1 0 .1 0zM86 66a13 13 0 1 0 .1 0z' +
        'M45 38l5 3-16 26-5-3zM65 38l16 26-5 3-16-26zM39 76h32v6H39z';

    function overlay(socket, dialogs, flash) {
        let chosen = null;

        function show(name) {
            chosen = name;
            socket.sendEvent('snrShow', {placement: name});
        }

        function offer({placements = []}) {
            const list = dialogs.createDiv();
            const all = {name: null, summary: placements.length ? '' : 'There is none yet: snr-place makes one.'};
            const buttons = list.selectAll('button').data([all, ...placements]).enter().append('button')
                .attr('class', 'snr-choice')
                .attr('aria-pressed', each => each.name === chosen)
                .text(each => each.name ?? 'All placements')
                .on('click', each => {
                    show(each.name);
                    dialogs.closeDialog();
                });
            buttons.append('span').text(each => each.summary);
            dialogs.openDialog().setTitle('Show a placement').addContent(list).addCancel(() => {}).bindKeys();
        }

        socket.bindHandlers({snrPlacements: offer});
        return {
            overlayId: 'snr',
            glyphId: '*sites',
            tooltip: 'SNR: workers and their routes',
            glyphs: {sites: {vb: '0 0 110 110', d: GLYPH}},
            activate: () => show(chosen),
            deactivate: () => socket.sendEvent('snrHide'),
            keyBindings: {
                V: {cb: () => socket.sendEvent('snrList'), tt: 'Choose a placement', gid: '*sites'},
                W: {cb: () => window.open(`../snr/ui#${chosen ?? ''}`, '_blank', 'noopener'), tt: 'Open SNR’s map', gid: 'm_map'},
                0: {
                    cb() {
                        socket.sendEvent('snrHide');
                        flash.flash('Placements hidden');
                    },
                    tt: 'Hide the placements',
                    gid: 'm_xMark',
                },
                _keyOrder: ['V', 'W', '0'],
            },
        };
    }

    angular.module('ovSnrOverlay', []).run(['TopoOverlayService', 'WebSocketService', 'TopoDialogService', 'FlashService',
        (overlays, socket, dialogs, flash) => overlays.register(overlay(socket, dialogs, flash))]);
}());
